"""A topic's notes, hooks and instruction lines, side by side."""

from collections.abc import Iterator

from rich.text import Text

from memclean.model.finding import Clue
from memclean.model.passage import Passage, PassageKind, Topic
from memclean.rules.duplicates.fixes.note_parts import Part
from memclean.rules.duplicates.fixes.quoted_sentences import last_line_of
from memclean.rules.duplicates.fixes.settle import own_words
from memclean.store.age import Dated, age_of, age_of_lines, line_digest, own_edits
from memclean.store.store import Store
from memclean.text.wording import counted
from memclean.tui.views import index
from memclean.tui.views.note import unwrapped
from memclean.tui.views.rows import (
    BLANK,
    LONGEST_ROW,
    Row,
    Rows,
    Split,
    inline,
    quoted,
    section,
    words,
)

_GLANCE = 800
"""How many characters of a pair of notes each show at a glance. More notes get fewer."""


def day_of(store: Store, path: str) -> str:
    """Return the day on which a file was written and, if later, that of its last change."""
    if (document := store.documents.get(path)) is None:
        return ""
    rest, changed = age_of_lines(store, document, ()), age_of(store, document).changed
    days = _days(rest.written, rest.changed)
    typed = {line for edit in own_edits(store, document) for line in edit.lines}
    if changed and (count := sum(line_digest(line) in typed for line in document.lines)):
        return f"{days}, {counted(count, 'line')} edited {changed.when.date()}"
    return days


def day_of_quote(store: Store, quote: Clue) -> str:
    """Return the same days for the lines that a quote stands in."""
    if (document := store.documents.get(quote.path or "")) is None or not quote.line:
        return day_of(store, quote.path or "")
    age = age_of_lines(store, document, range(quote.line, last_line_of(document, quote) + 1))
    return _days(age.written, age.changed)


def _days(*dates: Dated | None) -> str:
    return ", changed ".join(map(str, sorted({dated.when.date() for dated in dates if dated})))


def other_lines(topic: Topic) -> list[Passage]:
    """List the index lines on the subject that are no member's own hook."""
    return [line for line in topic.index_lines if not set(topic.notes).intersection(line.notes)]


def part_text(part: Part) -> Text:
    """Draw a part of a note, under its section's label if it is the first there."""
    shown = part.note.text[part.label_start if part.is_first else part.start : part.end]
    lines = _paragraphs(shown)
    return Text("\n").join([*map(inline, lines), *([Text("…")] if shown[LONGEST_ROW:] else [])])


def line_text(line: Passage) -> Text:
    """Draw an entry or an instruction, with its place."""
    said = " ".join(line.text[:LONGEST_ROW].split())
    if line.kind is PassageKind.HOOK:
        text = index.line_text(said.removeprefix("- "))
    else:
        text = inline(said.removeprefix("- "))
    return Text.assemble(words(f"{line.place} ", "path"), text)


def topic_rows(store: Store, topic: Topic) -> Rows:
    """Draw the members two by two, and then what else loads on the subject."""
    rows: Rows = []
    most = _GLANCE // -(-len(topic.members) // 2)
    columns = [list(_column(store, topic, member, most)) for member in topic.members]
    for left, right in zip(columns[::2], [*columns[1::2], []], strict=False):
        rows += [*([BLANK] if rows else []), Split(left[0], right[0] if right else None)]
        rows.append(Split(_joined(left[1:]), _joined(right[1:])))
    lines = {"In the index": other_lines(topic), "In the instructions": topic.instruction_lines}
    for title, some in lines.items():
        rows += [*section(title), *(Row(line_text(line)) for line in some)] if some else []
    return rows


def _column(store: Store, topic: Topic, member: Passage, most: int) -> Iterator[Row]:
    day = day_of(store, member.path) if member.kind is PassageKind.NOTE else ""
    name = member.place.rpartition("/")[2]
    yield Row(words(name, "bold"), fill="shaded", wraps=False)
    if day:
        yield Row(words(day, "quiet"))
    for hook in topic.index_lines:
        if member.kind is PassageKind.NOTE and member.path in hook.notes:
            text = quoted(own_words(store, hook)[:LONGEST_ROW])
            yield Row(Text.assemble(("hook ", "info"), text, style="italic"))
    opening = member.text[:most].rsplit(" ", 1)[0] + " …" if member.text[most:] else member.text
    yield from (Row(inline(line)) for line in _paragraphs(opening))


def _paragraphs(text: str) -> list[str]:
    return [line for line in unwrapped(text[:LONGEST_ROW].split("\n")) if line.strip()]


def _joined(rows: list[Row]) -> Row:
    return Row(Text("\n").join(row.text for row in rows))
