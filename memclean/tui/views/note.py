"""A note as a person reads it, and what is known of its age."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from rich.text import Text

from memclean.language.splitting import runs_on
from memclean.store.age import Dated, age_of
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.markdown.blocks import BULLET, FENCES, HASHES
from memclean.text.wording import span_of
from memclean.tui.views.rows import BLANK, Row, Rows, inline, pieces, quoted, said


def note_rows(document: Document, sought: Sequence[str] = ()) -> Rows:
    """Lightly rendered: only emphasis and heading marks go, so that no text can hide."""
    if document.decoded.is_binary:
        return [said("This is not a text file.", "quiet")]
    rows: Rows = []
    if document.header:
        rows += [
            said(document.title[:300], "bold"),
            said(document.field("description")[:3000], "quiet"),
            BLANK,
        ]
    blocks = [span for span in document.code_spans if span.kind == "fence"]
    code = {
        number
        for span in blocks
        for number in range(document.line_at(span.start), document.line_at(span.end) + 1)
    }
    first = document.line_at(len(document.text) - len(document.body.lstrip("\n")))
    numbered = enumerate(document.body.strip("\n").split("\n"), first)
    for is_code, run in groupby(numbered, lambda line: line[0] in code):
        draw, lines = _code_row if is_code else _prose_row, [line for _, line in run]
        for line in lines if is_code else unwrapped(lines):
            rows += (partial(_with_hits, draw, piece, sought) for piece in pieces(line))
    return rows


def unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """Join the lines of a paragraph that was wrapped in its file, since a pane wraps it again."""
    paragraph: list[str] = []
    in_fence = False
    for line in lines:
        if paragraph and (in_fence or not runs_on(paragraph[-1].strip(), line.strip())):
            yield " ".join(paragraph)
            paragraph = []
        paragraph.append(line.lstrip() if paragraph else line)
        in_fence ^= line.lstrip().startswith(FENCES)
    if paragraph:
        yield " ".join(paragraph)


def age_rows(store: Store, document: Document) -> Rows:
    age = age_of(store, document)
    unread = "no transcript shows it" if store.evidence.sessions else "unknown without transcripts"
    return [
        _dated("Written", age.written, store, "unknown", "by "),
        _dated("Changed", age.changed, store, "unknown"),
        _dated("Read", age.read, store, unread),
    ]


def _dated(label: str, dated: Dated | None, store: Store, absent: str, hedge: str = "") -> Row:
    gutter = Text(f"{label:10}", "quiet")
    if dated is None:
        return Row(Text(absent, "quiet"), gutter)
    ago = span_of((store.now - dated.when).total_seconds())
    text = quoted(f"{'' if dated.certain else hedge}{dated.when.date()}, {ago} ago")
    return Row(text.append_text(said(f" · {dated.source}", "quiet").text), gutter)


def _with_hits(draw: Callable[[str], Row], line: str, sought: Sequence[str]) -> Row:
    row = draw(line)
    if sought:
        row.text.highlight_words(sought, "differs", case_sensitive=False)
    return row


def _code_row(line: str) -> Row:
    return Row(quoted(line), Text("│ ", "faint"), "shaded")


def _prose_row(line: str) -> Row:
    if heading := HASHES.match(line):
        return Row(inline(line[heading.end() :], "heading"))
    if bullet := BULLET.match(line):
        indent, mark = bullet[0].rstrip()[: -len(bullet[0].strip())], bullet[0].strip()
        gutter = " " * min(len(indent.expandtabs(4)), 12) + (mark[:-1] or "•")
        return Row(inline(line[bullet.end() :]), Text(f"{gutter} ", "info"))
    return Row(inline(line))
