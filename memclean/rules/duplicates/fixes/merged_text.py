"""Combine two notes: add to one what only the other says, each part in its place."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from memclean.edits.links import href
from memclean.language.similarity.words import (
    QUALIFIERS,
    Words,
    changes,
    likeness,
    plain_words,
    words_of,
)
from memclean.language.terms import terms_of
from memclean.model.errors import Refused
from memclean.rules.duplicates.fixes.sections import (
    BodySection,
    Statement,
    asides_start,
    sections_in,
    statements_in,
)
from memclean.store.document import Document
from memclean.text.align import align
from memclean.text.lazy_regex import lazy_regex
from memclean.text.splice import Splice, spliced

_ONE_SENTENCE = 0.5
_FEWEST_WORDS = 3
_MOST_SECTIONS, _MOST_COMPARISONS = 200, 100_000
_NUMBERED = lazy_regex(r"^(\d{1,9})[.)] ", re.MULTILINE)
_WHY = lazy_regex(r"^[#*\s-]{0,8}why\b[^\n:]{0,40}(?::|\*\*|$)", re.MULTILINE | re.IGNORECASE)
_BY_HAND = "keep one note, or merge them in the editor"
_TOO_LONG = f"they are too long to combine: {_BY_HAND}"
_TWO_VERSIONS = f"they have two versions of one sentence: {_BY_HAND}"
_REARRANGED = f"they arrange the same sentences differently: {_BY_HAND}"


def combined(keep: Document, drop: Document) -> str:
    """The source of `keep` with what only `drop` says. Raises `Refused` if that takes judgement."""
    body = keep.source[keep.body_start :]
    other = spliced(drop.source, rebased_links(drop, keep.path))[drop.body_start :]
    ours, theirs = sections_in(body), sections_in(other)
    if len(ours) + len(theirs) > _MOST_SECTIONS:
        raise Refused(_TOO_LONG)
    # In shared sections, the reasons for one rule would read as those for the other.
    if len(ours) + len(theirs) > 2 and not _make_one_point(ours, theirs):
        raise Refused(f"they open with different points: {_BY_HAND}")
    said = _same_statements(ours, theirs)
    merged, at = list(ours), 0
    for section in theirs:
        names = [own.name for own in merged]
        if names.count(section.name) > 1:
            if all(said.get(s.text) == s.text for s in _statements([section])):
                continue
            raise Refused(f"more than one section could take the new text: {_BY_HAND}")
        if section.name in names:
            at = names.index(section.name)
            merged[at] = _merged_section(merged[at], section, said)
        elif any(s.text in said for s in _statements([section])):
            raise Refused(_REARRANGED)
        else:
            # A heading in the middle would take over what follows it.
            at = _next_heading(merged, at, section) if section.is_headed else at + 1
            merged.insert(at, section)
    if merged == ours:
        return keep.source
    result = _written(body, ours, merged)
    if len(_WHY.findall(result)) > max(len(_WHY.findall(body)), 1):
        raise Refused(f"their reasons cannot be joined in one section: {_BY_HAND}")
    if _misnumbered(result) > _misnumbered(body) + _misnumbered(other):
        raise Refused(f"their steps are numbered differently: {_BY_HAND}")
    return keep.source[: keep.body_start] + result


def _make_one_point(ours: list[BodySection], theirs: list[BodySection]) -> bool:
    """Whether their first passages have a sentence in common, more or less.

    Two that open with the same heading may only share a template, so they need a sentence too.
    """
    left, right = (
        [plain_words(s.text) for text in sections[0].passages[:1] for s in statements_in(text)]
        for sections in (ours, theirs)
    )
    if not left or not right:
        shared = {s.words for s in _statements(ours)} & {s.words for s in _statements(theirs)}
        return (
            bool(shared) and left == right and words_of(ours[0].label) == words_of(theirs[0].label)
        )
    return not set(left).isdisjoint(right) or likeness(left[0], right[0]) >= _ONE_SENTENCE


def _same_statements(ours: list[BodySection], theirs: list[BodySection]) -> dict[str, str]:
    """For each statement of `theirs` that `ours` makes too, more or less fully, our text."""
    own = {statement.words: statement.text for statement in _statements(ours)}
    others = _statements(theirs)
    said = {s.text: own[s.words] for s in others if s.words in own}
    shared = set(said.values())
    left = [(plain_words(text), text) for text in own.values() if text not in shared]
    right = [(plain_words(s.text), s.text) for s in others if s.text not in said]
    if len(left) * len(right) > _MOST_COMPARISONS:
        raise Refused(_TOO_LONG)
    for words, text in right:
        alike = [(likeness(words, w), w, t) for w, t in left if _may_be_alike(words, w)]
        score, own_words, own_text = max(alike, default=(0, (), ""))
        if score < _ONE_SENTENCE and not _opens_with(words, own_words):
            # In a copy, "Commented out the plugins" has replaced "Enabled the plugins".
            if shared and any(_share_subject(text, own_text) for _, own_text in left):
                raise Refused(_TWO_VERSIONS)
            continue
        edits = list(changes(own_words, words))
        is_one_fuller = not any(old for old, _ in edits) or not any(new for _, new in edits)
        if not is_one_fuller or any(QUALIFIERS.intersection(old + new) for old, new in edits):
            raise Refused(_TWO_VERSIONS)
        said[text] = own_text
    return said


def _share_subject(left: str, right: str) -> bool:
    ours, theirs = terms_of(left), terms_of(right)
    return 2 * len(ours & theirs) >= min(len(ours), len(theirs)) > 0


def _may_be_alike(left: Words, right: Words) -> bool:
    return 2 * len(set(left) & set(right)) >= min(len(set(left)), len(set(right))) > 0


def _opens_with(left: Words, right: Words) -> bool:
    shorter = min(len(left), len(right))
    return shorter >= _FEWEST_WORDS and left[:shorter] == right[:shorter]


def _merged_section(ours: BodySection, theirs: BodySection, said: dict[str, str]) -> BodySection:
    if ours.remark != theirs.remark:
        raise Refused(f"they give one section different labels: {_BY_HAND}")
    passages = list(ours.passages)
    homes = {s.text: at for at, passage in enumerate(passages) for s in statements_in(passage)}
    added: dict[int, list[str]] = {}
    last, their_asides = asides_start(passages) - 1, asides_start(theirs.passages)
    for number, passage in enumerate(theirs.passages):
        if number == their_asides:
            last = len(passages) - 1
        statements = statements_in(passage)
        shared = Counter(homes[said[s.text]] for s in statements if said.get(s.text) in homes)
        is_scattered = len(shared) > 1 and shared.total() < len(statements)
        if is_scattered or shared.total() < sum(s.text in said for s in statements):
            raise Refused(_REARRANGED)
        if all(s.text in said and not _is_fuller(s.text, said[s.text]) for s in statements):
            last = max(shared, default=last)
        elif shared:
            for last in shared:
                passages[last] = _merged_passage(passages[last], statements, said)
        else:
            added.setdefault(last, []).append(passage)
    merged = added.get(-1, [])
    for at, passage in enumerate(passages):
        merged += [passage, *added.get(at, ())]
    is_bare = merged and not ours.passages and ours.label and not ours.label[-1].isspace()
    return ours._replace(label=ours.label + ("\n\n" if is_bare else ""), passages=merged)


def _merged_passage(passage: str, theirs: list[Statement], said: dict[str, str]) -> str:
    ours = statements_in(passage)
    merged: list[Statement] = []
    for same, old, new in align([s.text for s in ours], [said.get(s.text, s.text) for s in theirs]):
        own, other = ours[old.start : old.stop], theirs[new.start : new.stop]
        if same:
            pairs = zip(own, other, strict=True)
            merged += [
                a._replace(text=b.text) if _is_fuller(b.text, a.text) else a for a, b in pairs
            ]
            continue
        other = [statement for statement in other if statement.text not in said]
        # What continues a line or an item must stay next to it.
        first, second = (
            (other, own) if own and other and other[0].depth > own[0].depth else (own, other)
        )
        is_torn = first and second and min(s.depth for s in first) < second[0].depth
        leads_in = first and second and first[-1].text.rstrip("*").endswith(":")
        if is_torn or leads_in or (other and other[-1].text.rstrip("*").endswith(":")):
            raise Refused(f"they continue one passage in two ways: {_BY_HAND}")
        merged += first + second
    indent = passage[: len(passage) - len(passage.lstrip())]
    return indent + merged[0].text + "".join(s.gap + s.text for s in merged[1:])


def _is_fuller(text: str, than: str) -> bool:
    return len(plain_words(text)) > len(plain_words(than))


def _next_heading(sections: list[BodySection], after: int, new: BodySection) -> int:
    """The end of the section that a new heading belongs under."""
    later = range(after + 1, len(sections))
    fitting = (at for at in later if sections[at].is_headed and _level(sections[at]) < _level(new))
    return next(fitting, len(sections))


def _level(section: BodySection) -> int:
    return len(section.label) - len(section.label.lstrip("#"))


def _written(body: str, ours: list[BodySection], merged: list[BodySection]) -> str:
    """The merged sections, with the blank lines that `body` has at its start and before labels."""
    tight = {s.name for s in ours[1:] if f"\n\n{s.label}" not in body}
    text = ""
    for before, section in pairwise([BodySection("", "", []), *merged]):
        is_tight = section.name in tight and before in ours
        text += (("\n" if is_tight else "\n\n") if text and section.text else "") + section.text
    return body[: len(body) - len(body.lstrip("\n"))] + text + "\n"


def _statements(sections: list[BodySection]) -> list[Statement]:
    return [s for section in sections for text in section.passages for s in statements_in(text)]


def _misnumbered(text: str) -> int:
    numbers = map(int, _NUMBERED.findall(text))
    return sum(b != a + 1 and (b > 1 or a == 1) for a, b in pairwise(numbers))


def rebased_links(document: Document, new_home: str) -> Iterator[Splice]:
    """Keeps the relative links working in another folder."""
    if posixpath.dirname(new_home) == document.folder:
        return
    for link in document.links:
        is_relative = link.kind == "markdown" and not link.is_url and link.target[:1] not in "/~"
        target = posixpath.normpath(posixpath.join(document.folder, link.target))
        if is_relative and not target.startswith(".."):
            yield Splice(link.target_start, link.target_end, href(new_home, target))
