"""When a note was written, last changed and last read, and how we know."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from memclean.model.sessions import Sessions, Touch, Usage
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.dates.timestamps import read_timestamp
from memclean.text.frontmatter.header import as_word
from memclean.text.lazy_pattern import lazy_pattern

_WRITTEN_KEY = lazy_pattern(r"(?:date)?(?:created|creation|written|added)(?:at|on|date)?|ocd|date")
_CHANGED_KEY = lazy_pattern(
    r"(?:last|date)?(?:modified|updated?|changed|edited)(?:at|on|date)?|lmd|lastmod"
)


class Dated(Struct, frozen=True):
    when: datetime
    source: str
    """How we know, in a few words: "frontmatter `created`", "commit 3f9a1c2"."""
    certain: bool = True
    """If not, the true time may be any earlier one: a copy resets a file's time."""
    whole_day: bool = False
    """Only the day is known, and `when` is its start."""

    @property
    def latest(self) -> datetime:
        """Whatever came after this moment surely came after the event."""
        return self.when + timedelta(days=1) if self.whole_day else self.when


class Age(Struct, frozen=True):
    written: Dated | None
    changed: Dated | None
    read: Dated | None
    """None only says that no transcript shows a read. The agent also recalls notes unseen."""


def age_of(store: Store, document: Document) -> Age:
    sessions = store.evidence.sessions or Sessions()
    usage = sessions.usage.get(document.path, Usage())
    created, modified = document.derived(_frontmatter_dates)
    first_commit, last_commit = _commits(store, document)
    file_time = _file_time(document)

    # A commit follows the change at any distance, so it counts only where nothing else tells.
    changed = _last([modified, _touched(usage.last_written)]) or last_commit
    born = _first([created, _touched(usage.first_written)]) or _origin(sessions, document)
    written = _first([born, first_commit])
    if written is None or (not born and changed and changed.latest < written.when):
        bound = _first([changed, _touched(usage.last_read), file_time])
        written = replace(bound, certain=False) if bound else None
    return Age(written, changed or file_time, _touched(usage.last_read))


def origin_of(document: Document) -> str:
    """The id of the conversation that made the note, or ""."""
    return as_word(document.field("originsessionid"))


def _frontmatter_dates(document: Document) -> tuple[Dated | None, Dated | None]:
    return _first(_stamps(document, _WRITTEN_KEY)), _last(_stamps(document, _CHANGED_KEY))


def _stamps(document: Document, keys: re.Pattern[str]) -> Iterable[Dated]:
    for field in document.header.fields if document.header else ():
        key = field.key.lower().replace("_", "").replace("-", "")
        is_wanted = field.parent in (None, "metadata") and keys.fullmatch(key)
        if is_wanted and (stamp := read_timestamp(field.value)):
            yield Dated(stamp.when, f"frontmatter `{field.key}`", whole_day=stamp.whole_day)


def _touched(touch: Touch | None) -> Dated | None:
    return _in_conversation(touch.conversation, touch.when) if touch else None


def _origin(sessions: Sessions, document: Document) -> Dated | None:
    conversation = origin_of(document) if sessions.started else ""
    started = sessions.started.get(conversation)
    return _in_conversation(conversation, started) if started else None


def _in_conversation(conversation: str, when: datetime) -> Dated:
    return Dated(when, f"transcript {conversation[:8]}")


def _commits(store: Store, document: Document) -> tuple[Dated | None, Dated | None]:
    project = store.evidence.project
    if not project or not (commits := project.note_commits.get(document.path)):
        return None, None
    ends = (commits[0], commits[-1])
    first, last = (Dated(c.when, f"git commit {c.id[:7]}", certain=not c.is_bulk) for c in ends)
    return first, None if document.path in project.uncommitted else last


def _file_time(document: Document) -> Dated | None:
    stamp = document.file.mtime
    try:
        when = None if stamp is None else datetime.fromtimestamp(stamp, UTC)
    except (ValueError, OverflowError, OSError):
        return None
    return Dated(when, "file time", certain=False) if when else None


def _first(dates: Iterable[Dated | None]) -> Dated | None:
    return min(filter(None, dates), key=lambda dated: dated.latest, default=None)


def _last(dates: Iterable[Dated | None]) -> Dated | None:
    return max(filter(None, dates), key=lambda dated: dated.when, default=None)
