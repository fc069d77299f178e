"""Two notes side by side, with matching passages on one row."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest

from rich.text import Text

from memclean.store.age import age_of_lines
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.align import align
from memclean.text.diff import Spans, differing_words
from memclean.tui.views.rows import Row, Rows, Split, pieces, quoted, words

Line = tuple[int, str]


def pair_rows(
    store: Store, left: Document, right: Document, passages: Sequence[tuple[int, int]]
) -> Rows:
    matched = {(a, b) for a, b in passages}
    ours, theirs = [a for a, _ in passages], [b for _, b in passages]
    rows: Rows = [Split(_caption(store, left, ours), _caption(store, right, theirs))]
    for a, b in _lined_up(_lines(left), _lines(right), dict(passages)):
        rows.append(partial(_split, a, b, bool(a and b and (a[0], b[0]) in matched)))
    return rows


def _caption(store: Store, document: Document, matched: Sequence[int]) -> Row:
    changed = age_of_lines(store, document, matched or range(1, len(document.lines) + 1)).changed
    day = f"  {changed.when.date()}" if changed else ""
    return Row(Text.assemble(words(document.path, "bold"), (day, "quiet")), fill="shaded")


def _lines(document: Document) -> list[Line]:
    """The description and the body. Other frontmatter would only push them out of sight."""
    field = document.header_field("description")
    lines = [(document.line_at(field.start), field.value)] if field and field.value else []
    first = document.text.count("\n", 0, document.body_start)
    lines += [(n, line) for n, line in enumerate(document.lines[first:], first + 1) if line.strip()]
    return [(number, piece) for number, line in lines for piece in pieces(line)]


def _lined_up(
    left: list[Line], right: list[Line], partners: dict[int, int]
) -> Iterator[tuple[Line | None, Line | None]]:
    texts = dict(right)
    # A line stands in for its partner, so that the alignment takes them for the same.
    keys = [texts.get(partners.get(number, 0), text) for number, text in left]
    for block in align(keys, [text for _, text in right]):
        yield from zip_longest((left[at] for at in block.old), (right[at] for at in block.new))


def _split(left: Line | None, right: Line | None, is_passage: bool) -> Split:
    marks: tuple[Spans, Spans] = ([], [])
    if left and right:
        marks = differing_words(left[1], right[1], least_shared=0 if is_passage else 0.4)
    alike = is_passage or any(marks) or bool(left and right and left[1] == right[1])
    return Split(left and _half(left, marks[0], alike), right and _half(right, marks[1], alike))


def _half(line: Line, marks: Spans, alike: bool) -> Row:
    gutter = Text.assemble((f"{line[0]:>3}", "quiet"), ("≈" if alike else " ", "warning"), " ")
    return Row(quoted(line[1], marks, "differs"), gutter)
