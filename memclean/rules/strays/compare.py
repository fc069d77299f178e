"""What a copy holds that its original does not."""

from typing import NamedTuple

from memclean.model.finding import Clue
from memclean.store.document import Document
from memclean.text.align import align
from memclean.text.wording import clipped

_MOST_QUOTES = 5


class StrayComparison(NamedTuple):
    surplus: tuple[int, ...]
    """The lines that would be lost with the copy."""
    passages: tuple[tuple[int, int], ...]
    """The lines that both have, as pairs of line numbers."""


def compare(copy: Document, original: Document, is_temp: bool = False) -> StrayComparison:
    """Secrets take part: two masks can be equal where the secrets are not."""
    ours, theirs = ([line.rstrip() for line in d.source.split("\n")] for d in (copy, original))
    surplus: list[int] = []
    passages: list[tuple[int, int]] = []
    for block in align(ours, theirs):
        if block.same:
            pairs = zip(block.old, block.new, strict=True)
            passages += [(left + 1, right + 1) for left, right in pairs if ours[left]]
        else:
            surplus += [at + 1 for at in block.old if ours[at]]
    cut_off = is_temp and _is_start_of(copy, original)
    return StrayComparison(() if cut_off else tuple(surplus), tuple(passages))


def _is_start_of(temp: Document, original: Document) -> bool:
    """Whether a temp file holds the start of the original.

    A write that was cut off may end in the middle of a line, or of a character.
    A backup was written whole, so its "port 80" is not the start of "port 8080".
    """
    return original.file.data.startswith(temp.file.data) or original.source.startswith(temp.source)


def surplus_clues(copy: Document, comparison: StrayComparison) -> tuple[Clue, ...]:
    return tuple(
        Clue(clipped(copy.lines[line - 1], 200), "only in this copy", copy.path, line)
        for line in comparison.surplus[:_MOST_QUOTES]
    )
