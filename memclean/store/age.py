"""When a note was written, last changed and last read, and how we know."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import replace

from memclean.language.dates.timestamps import read_timestamp
from memclean.model.age import Dated as Dated
from memclean.model.age import KeptAge, OwnEdit, Stamps
from memclean.model.project import Commit, Project
from memclean.model.sessions import NoteUse, Sessions, Usage
from memclean.model.snapshot import short_digest
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.frontmatter.header import as_word
from memclean.text.lazy_regex import lazy_regex

_WRITTEN_KEY = lazy_regex(r"(?:date)?(?:created|creation|written|added)(?:at|on|date)?|ocd|date")
_CHANGED_KEY = lazy_regex(
    r"(?:last|date)?(?:modified|updated?|changed|edited)(?:at|on|date)?|lmd|lastmod"
)


class Age(Struct, frozen=True):
    """When a note was written, last changed and last read."""

    written: Dated | None
    changed: Dated | None
    read: Dated | None
    """None only says that no transcript shows a read. The agent also recalls notes unseen."""
    is_merged: bool = False
    """It has taken in lines of another note, to which these dates do not apply."""


def age_of(store: Store, document: Document) -> Age:
    """Date a note from its frontmatter, the transcripts, git and the file's time."""
    sessions = store.evidence.sessions or Sessions()
    usage = sessions.usage.get(document.path, Usage())
    stamps, kept = stamps_of(store, document), _kept(store, document)
    first_commit, last_commit = _commits(store, document)
    file_time = _file_time(document)

    # A commit follows the change at any distance, so it counts only where nothing else tells.
    changed = _last([stamps.modified, _touched(usage.last_written)]) or last_commit
    born = _first([stamps.created, _touched(usage.first_written)]) or _origin(sessions, document)
    written = _first([born, first_commit])
    if written is None or (not born and changed and changed.latest < written.when):
        bound = _first([changed, _touched(usage.last_read), file_time])
        written = replace(bound, certain=False) if bound else None
    return Age(
        written, changed or file_time, _touched(usage.last_read), bool(kept and kept.is_merged)
    )


def age_of_lines(store: Store, document: Document, lines: Iterable[int]) -> Age:
    """Date these lines of a note. The person's edits to its other lines do not count."""
    age, edits = age_of(store, document), own_edits(store, document)
    if not edits:
        return age
    digests = {line_digest(text) for n in lines for text in document.lines[n - 1 : n]}
    changed = age.changed
    for edit in reversed(edits):
        if not digests.isdisjoint(edit.lines):
            break
        changed = edit.before
    return replace(age, written=_first([age.written, edits[0].before]), changed=changed)


def own_edits(store: Store, document: Document) -> tuple[OwnEdit, ...]:
    """The person's edits that led to this version of a note, oldest first."""
    kept = _kept(store, document)
    return kept.edits if kept else ()


def line_digest(line: str) -> str:
    return short_digest(*line.split())


def stamps_of(store: Store, document: Document) -> Stamps:
    """The frontmatter's dates, without those that a repair wrote."""
    kept = _kept(store, document)
    return kept.stamps if kept and kept.stamps else document.derived(_frontmatter_dates)


def age_to_keep(store: Store, document: Document) -> KeptAge | None:
    """What must be remembered of a note that is about to be repaired. None if nothing dates it."""
    if (kept := _kept(store, document)) and kept.since is not None:
        return kept
    project = store.evidence.project or Project("")
    times = [commit.when.timestamp() for commit in project.note_commits.get(document.path, ())]
    is_committed = bool(times) and document.path not in project.uncommitted
    if not is_committed and _file_time(document):
        times.append(document.file.mtime or 0)
    if not times:
        return None
    edits = own_edits(store, document)
    return KeptAge(document.path, document.file.digest, max(times), is_committed, edits=edits)


def without_repairs(project: Project, kept_ages: Mapping[str, KeptAge]) -> Project:
    """The project's history of each note as if it had never been repaired."""
    commits, uncommitted = dict(project.note_commits), set(project.uncommitted)
    for path in kept_ages.keys() & commits.keys():
        kept = kept_ages[path]
        if kept.since is not None:
            commits[path] = _commits_of_words(commits[path], kept.since, kept.is_committed)
        if kept.is_committed:
            uncommitted.discard(path)
    return replace(project, note_commits=commits, uncommitted=frozenset(uncommitted))


def first_conversation(document: Document) -> str:
    """The id of the conversation that made the note, or ""."""
    return as_word(document.field("originsessionid"))


def _kept(store: Store, document: Document) -> KeptAge | None:
    kept = store.evidence.kept_ages.get(document.path)
    return kept if kept and kept.digest == document.file.digest else None


def _commits_of_words(
    commits: tuple[Commit, ...], since: float, is_committed: bool
) -> tuple[Commit, ...]:
    earlier = tuple(commit for commit in commits if commit.when.timestamp() <= since)
    later = [commit for commit in commits if commit.when.timestamp() > since]
    if is_committed or not later:
        return earlier
    # The next commit also brought the words, which the file's time dates more closely.
    # That time is no sure day of writing for a file that git did not know yet.
    when = datetime.fromtimestamp(since, later[0].when.tzinfo)
    return (*earlier, replace(later[0], when=when, is_bulk=not earlier))


def _frontmatter_dates(document: Document) -> Stamps:
    return Stamps(_first(_stamps(document, _WRITTEN_KEY)), _last(_stamps(document, _CHANGED_KEY)))


def _stamps(document: Document, keys: re.Pattern[str]) -> Iterable[Dated]:
    for field in document.header.fields if document.header else ():
        key = field.key.lower().replace("_", "").replace("-", "")
        is_wanted = field.parent in (None, "metadata") and keys.fullmatch(key)
        if is_wanted and (stamp := read_timestamp(field.value)):
            yield Dated(stamp.when, f"frontmatter `{field.key}`", whole_day=stamp.whole_day)


def _touched(touch: NoteUse | None) -> Dated | None:
    return _in_conversation(touch.conversation, touch.when) if touch else None


def _origin(sessions: Sessions, document: Document) -> Dated | None:
    conversation = first_conversation(document) if sessions.started else ""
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
