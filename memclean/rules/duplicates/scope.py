"""What a note says around its main point: that may limit it to one service or one case."""

import re
from collections import defaultdict
from itertools import product

from memclean.language.sentences import Sentence, sentences_of
from memclean.language.similarity.words import QUALIFIERS, changes, likeness, plain_words
from memclean.language.terms import Terms, terms_of
from memclean.rules.duplicates.profile import Profile
from memclean.store.document import Document
from memclean.store.entries import entries_of
from memclean.store.links.graph import graph_of
from memclean.store.store import INDEX_ROLES, Store
from memclean.text.frontmatter.header import read_header
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.spans import parse, titles_above

_NEARBY = 5
_PARALLEL = 0.5
_LIMITING_PHRASE = lazy_regex(
    r"\b(?:in|for|on|to|within|when|only|für|im|nur|pour|dans|para|en) (?!all |every|any )"
    r"(?=((?:[^\s,;]+ ?){1,4}))",
    re.IGNORECASE,
)
# A heading of only these words limits nothing.
GENERAL = terms_of(
    "claude agents md instructions rules guidelines guidance conventions general important notes "
    "project workflow preferences always never memory memories added gemini facts lessons "
    "learned critical key"
)


def headings_above(text: str, line: int) -> list[str]:
    """The titles of the section that holds a line, and of the sections that hold that one."""
    above = "\n".join(text.split("\n", line)[: line - 1])
    header = read_header(above + "\n")
    return titles_above(parse(above, header.body_start if header else 0).headings, len(above))


def limiting_heading(text: str, line: int, note: Profile) -> str:
    """The nearest heading above an instruction that names something which the note does not."""
    titles = reversed(headings_above(text, line))
    return next((title for title in titles if terms_of(title) - GENERAL - note.counts.keys()), "")


def scope_of(note: Profile, point: Sentence) -> Terms:
    """The terms of the headings above a point, and of phrases near it such as "for staging"."""
    texts = headings_above(note.document.text, point.line)
    for passage in _surroundings(note, point):
        texts += _LIMITING_PHRASE.findall(passage) if note.is_guidance else [passage]
    return terms_of("\n".join(texts)) - GENERAL - point.terms


def have_own_scopes(left: Profile, ours: Sentence, right: Profile, theirs: Sentence) -> bool:
    """Whether each note names a case that the other does not."""
    own, other = left.counts.keys() - right.counts.keys(), right.counts.keys() - left.counts.keys()
    own, other = own - ours.terms, other - theirs.terms
    if own & scope_of(left, ours) and other & scope_of(right, theirs):
        return True
    # "Billing service" beside "Search service" needs no word that marks it as a limit.
    passages = (map(plain_words, _surroundings(*side)) for side in ((left, ours), (right, theirs)))
    return any(
        own & terms_of(" ".join(old)) and other & terms_of(" ".join(new))
        for a, b in product(*passages)
        if likeness(a, b) >= _PARALLEL or len(a) == len(b) == 1
        for old, new in changes(a, b)
    )


def _surroundings(note: Profile, point: Sentence) -> list[str]:
    sentences = [*sentences_of(note.description), *note.sentences[:_NEARBY]]
    return [s.text for s in sentences if not (s.is_reason or s.is_heading or s.text == point.text)]


def summary_of(store: Store, note: Document) -> str:
    """What is said of a note outside its body: its name, its description and its hooks."""
    hooks = store.derived(_hooks).get(note.path, ())
    return "\n".join([note.field("name"), note.field("description"), *hooks])


def telling_words(text: str) -> Terms:
    """Its terms, and the words such as "not" that turn them round."""
    return terms_of(text) | QUALIFIERS.intersection(plain_words(text))


def _hooks(store: Store) -> dict[str, list[str]]:
    hooks = defaultdict(list)
    for index in store.having(*INDEX_ROLES):
        for entry in entries_of(index):
            for link in entry.listed:
                hook = index.text[entry.listed[-1].end : entry.block.end]
                hooks[graph_of(store).resolve(index, link) or ""].append(hook)
    return hooks
