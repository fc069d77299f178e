"""Group the units that leave the index into second-level indexes."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from msgspec import Struct

from memclean.edits.index.entry_style import label_of
from memclean.rules.index.fixes.fold.units import Unit
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import Block, heading_title
from memclean.text.wording import clipped

_ASIDE = lazy_regex(r" \([^()]*\d[^()]*\)$")
_CROWDED = 40
_LEAST_FOR_SUBJECT = 10
_SMALL_SECTION = 25
_SECTIONS_A_FILE = 4
_LINES_A_FILE = 150
_SIZE_A_FILE = 20_000


class FoldTopic(Struct):
    title: str
    units: list[Unit]
    labels: list[str]
    """What its pointer's hook is made from."""


def fold_topics(moving: list[Unit], coarseness: int) -> list[FoldTopic]:
    """Divide the units that move among second-level indexes.

    By section, and a crowded section by subject. Higher `coarseness` gives fewer files.
    """
    sections: dict[Block | None, list[Unit]] = {}
    topics: list[FoldTopic] = []
    for unit in moving:
        sections.setdefault(unit.section, []).append(unit)
    small: list[FoldTopic] = []
    for heading, units in sections.items():
        title = heading_title(units[0].first.document.text, heading) if heading else ""
        if title and sum(unit.size.lines for unit in units) <= _SMALL_SECTION * coarseness:
            small.append(_topic(title, units))
            continue
        for name, some in _by_subject(title, units, coarseness):
            topics += _in_parts(name, some, coarseness)
    step = _SECTIONS_A_FILE * coarseness
    topics += [_joined(small[at : at + step]) for at in range(0, len(small), step)]
    if coarseness >= max(len(moving), 2) and topics:
        return [_joined(topics)]
    return sorted(topics, key=lambda topic: topic.units[0].first.block.start)


def spent_topics(units: list[Unit], coarseness: int) -> list[FoldTopic]:
    """Finished and retired work lies apart, so that the agent can tell it from what holds."""
    return _in_parts("Past work", units, coarseness) if units else []


def _topic(title: str, units: list[Unit]) -> FoldTopic:
    labels = [_brief(unit.label) for unit in units if unit.label != title]
    return FoldTopic(title, units, labels or [label_of(entry) for entry in units[0].entries])


def _joined(topics: list[FoldTopic]) -> FoldTopic:
    if len(topics) == 1:
        return topics[0]
    titles = [topic.title for topic in topics]
    brief = clipped(_brief(titles[0]), 50)
    units = [unit for topic in topics for unit in topic.units]
    return FoldTopic(f"{brief} etc.", units, list(map(_brief, titles[1:])))


def _brief(heading: str) -> str:
    """A heading without the date or remark in brackets that it ends with."""
    return _ASIDE.sub("", heading) or heading


def _by_subject(title: str, units: list[Unit], coarseness: int) -> list[tuple[str, list[Unit]]]:
    if title and (len(units) <= _CROWDED or any(unit.story for unit in units)):
        return [(title, units)]
    kinds: dict[str, list[Unit]] = {}
    for unit in units:
        kinds.setdefault(title or unit.kind, []).append(unit)
    return [pair for name, some in kinds.items() for pair in _by_keyword(name, some, coarseness)]


def _by_keyword(title: str, units: list[Unit], coarseness: int) -> Iterator[tuple[str, list[Unit]]]:
    """Each unit goes with the commonest of its words that not most of them have."""
    least = _LEAST_FOR_SUBJECT * coarseness
    words = [unit.keywords if len(units) > _CROWDED else () for unit in units]
    counts = Counter(chain.from_iterable(words))
    telling = {word: count for word, count in counts.items() if least <= count <= len(units) / 2}
    subjects = [
        max(filter(telling.get, some), key=counts.__getitem__, default="") for some in words
    ]
    sizes = Counter(subjects)
    groups: dict[str, list[Unit]] = {}
    for unit, subject in zip(units, subjects, strict=True):
        groups.setdefault(subject if sizes[subject] >= least else "", []).append(unit)
    return ((f"{title}: {subject}" if subject else title, some) for subject, some in groups.items())


def _in_parts(title: str, units: list[Unit], coarseness: int) -> list[FoldTopic]:
    """Each short enough to be read in one go."""
    parts: list[list[Unit]] = [[]]
    lines = size = 0
    for unit in units:
        lines, size = lines + unit.size.lines, size + unit.size.units
        if parts[-1] and (lines > _LINES_A_FILE * coarseness or size > _SIZE_A_FILE * coarseness):
            parts.append([])
            lines, size = unit.size
        parts[-1].append(unit)
    return [_topic(f"{title} {n}" if n > 1 else title, part) for n, part in enumerate(parts, 1)]
