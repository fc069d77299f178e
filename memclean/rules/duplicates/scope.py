"""What a note says around its main point: that may limit it to one service or one case."""

import re
from collections import defaultdict
from itertools import chain, product

from memclean.language.sentences import Sentence, sentences_of
from memclean.language.similarity.exclusive_terms import SETTINGS
from memclean.language.similarity.words import QUALIFIERS, Words, changes, likeness, plain_words
from memclean.language.terms import Terms, terms_of
from memclean.rules.duplicates.profile import Profile
from memclean.store.document import Document
from memclean.store.entries import entries_of
from memclean.store.links.graph import graph_of
from memclean.store.store import INDEX_ROLES, Store
from memclean.text.file_names import NOTE_TYPES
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
# Two names that differ in these are two wordings, or two versions, of one subject.
_NO_CASE = GENERAL | terms_of(
    "old new current latest previous earlier later legacy updated revised final draft copy again "
    "style policy convention habit practice standard setup config settings choice decision "
    "approach strategy process procedure usage format tips info details correction fix use prefer "
    "avoid first second"
)
_NAME_WORD = lazy_regex(r"[^\W_]+")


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


def are_named_for_cases(left: Profile, right: Profile, said: Terms) -> bool:
    """Whether their paths or names set them apart, as ios_build and android_build do.

    `said` has the terms of the two sentences: a name that only repeats its value limits nothing.
    """
    notes = (left, right)
    named = [_settings_in(note, said) for note in notes]
    only = [named[0] - named[1], named[1] - named[0]]
    if {family for family, _ in only[0]} & {family for family, _ in only[1]}:
        return True
    for a, b in zip(_names(left), _names(right), strict=True):
        differences = list(changes(a, b))
        if len(a) == len(b) > 1 and len(differences) == 1 and len(differences[0][0]) < len(a):
            cases = (terms_of(" ".join(words)) - said - _NO_CASE for words in differences[0])
            if all(c - other.counts.keys() for c, other in zip(cases, notes[::-1], strict=True)):
                return True
    return False


def _names(note: Profile) -> list[Words]:
    names = (note.document.path.rpartition(".")[0], note.document.field("name"))
    words = (_NAME_WORD.findall(name.lower()) for name in names)
    return [tuple(word for word in name if word not in NOTE_TYPES) for name in words]


def _settings_in(note: Profile, said: Terms) -> set[tuple[int, int]]:
    """The platforms, environments and the like that its names give."""
    named = SETTINGS.named(" ".join(chain.from_iterable(_names(note))))
    return {place for name, place in named.items() if said.isdisjoint(terms_of(name))}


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
