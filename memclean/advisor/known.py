"""What memclean knows of a store that its text does not say, worded for a brief."""

from collections.abc import Collection, Iterator, Sequence

from memclean.advisor.texts import store_texts
from memclean.model.finding import Clue, Finding
from memclean.rules.feedback.subjects import subjects_of
from memclean.store.age import Dated, age_of
from memclean.store.index_load import load_of
from memclean.store.store import INDEX_ROLES, Store
from memclean.text.wording import clipped

# They say nothing about whether a memory is true, and memclean has its own repairs for them.
_ABOUT_FORM = (
    *("credential", "hidden-text", "encoding", "file", "stray", "stranded", "archive", "orphan"),
    *("frontmatter", "field", "section", "index", "content", "broken", "dangling"),
    *("pinned-path", "fix-recipe", "relative-date"),
)
_MOST_FINDINGS, _MOST_OF_A_FILE, _MOST_CLUES = 120, 6, 3
_MOST_MESSAGES = 3
_WIDTH = 300
_VERY_LONG_LINE, _LONG_LINE, _CROWDED = 300, 200, 0.5


def dates_of(store: Store, path: str) -> str:
    """As in "written 2026-03-01, changed by 2026-04-02". "by" marks a latest possible day."""
    age = age_of(store, store.documents[path])
    written, changed = _day(age.written), _day(age.changed)
    days = {"written": written, "changed": changed if changed != written else ""}
    return ", ".join(f"{verb} {day}" for verb, day in days.items() if day)


def _day(dated: Dated | None) -> str:
    return f"{'' if dated.certain else 'by '}{dated.when.date()}" if dated else ""


def finding_lines(store: Store, findings: Sequence[Finding], notes: Collection[str]) -> list[str]:
    """The findings about what these notes and the index say, each with its first clues."""
    present = {*notes, *(index.path for index in store.having(*INDEX_ROLES))}
    counts = dict.fromkeys(present, 0)
    lines = []
    for finding in findings:
        if finding.path not in present or finding.rule.startswith(_ABOUT_FORM):
            continue
        counts[finding.path] += 1
        if counts[finding.path] <= _MOST_OF_A_FILE:
            files = ", ".join([finding.path, *finding.related])
            clues = [_clue(clue) for clue in finding.evidence if clue.text != finding.message]
            said = f"- {finding.rule} ({files}): {clipped(finding.message, _WIDTH)}"
            lines.append("\n".join([said, *clues[:_MOST_CLUES]]))
    return lines[:_MOST_FINDINGS]


def _clue(clue: Clue) -> str:
    origin = ", ".join(filter(None, [clue.source, clue.path, (clue.when or "")[:10]]))
    return f"    {origin}{': ' if origin else ''}{clipped(clue.text, _WIDTH)}"


def later_words(store: Store, notes: Collection[str]) -> Iterator[str]:
    """The newest things that the person typed about a feedback note since it was written."""
    said: dict[str, list[str]] = {}
    for message in store.evidence.sessions.typed if store.evidence.sessions else ():
        for path in store.derived(subjects_of).verdicts(message.text).keys() & notes:
            written = age_of(store, store.documents[path]).written
            if written and message.when > written.latest:
                words = _about(message.text, store_texts(store)[path])
                said.setdefault(path, []).append(f"- {message.when.date()}, on {path}: {words}")
    for path in sorted(said):
        yield from said[path][-_MOST_MESSAGES:]


def _about(message: str, note: str) -> str:
    """Of a long message only the line nearest to the note is sent: the rest may be a paste."""
    if len(message) > _WIDTH:
        words = set(note.lower().split())
        message = max(message.split("\n"), key=lambda line: len(words & {*line.lower().split()}))
    return clipped(message, _WIDTH)


def wordy_from(store: Store) -> int:
    """The length from which an index line is worth shortening. A crowded index lowers it."""
    load = load_of(store)
    return _LONG_LINE if load and load.size / load.size_limit >= _CROWDED else _VERY_LONG_LINE
