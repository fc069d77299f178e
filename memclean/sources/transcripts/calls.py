"""Recognise the agent's reads and writes of notes."""

import json
import os
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from memclean.model.sessions import NoteUse, Usage
from memclean.sources.transcripts.digest import Call, Digest
from memclean.sources.transcripts.lines import Record
from memclean.sources.transcripts.records import blocks_of, object_at, text_at, time_of
from memclean.text.lazy_regex import lazy_regex

_ACTIONS = {"Read": "read", "Write": "create", "Edit": "edit", "MultiEdit": "edit"}
_MARKDOWN_PATH = lazy_regex(rb'"file_path"\s*:\s*("[^"]{1,4096}+(?<=\.[mM][dD])")')


class NotePaths:
    """Tells which note of the store a path in a transcript means."""

    def __init__(self, root: Path) -> None:
        self._root = f"{root.as_posix()}/"
        # The last two names still tell a store that was moved, or copied from another machine.
        self._tail = f"/{root.parent.name}/{root.name}/"
        self._real_folders: dict[str, str] = {}

    def are_named_in(self, line: bytes, start: int) -> bool:
        """Whether a line names a note: a quick look, which spares parsing all other calls."""
        paths = _MARKDOWN_PATH.findall(line, start)
        try:
            return any(self.note_at(json.loads(path.decode(errors="replace"))) for path in paths)
        except ValueError:
            return False

    def note_at(self, path: str) -> str:
        """The path within the store, or "" if it leads elsewhere."""
        folder, _, name = path.replace("\\", "/").rpartition("/")
        if not os.path.isabs(folder) and self._tail not in f"{folder}/":
            return ""
        if folder not in self._real_folders:
            real = os.path.realpath(folder) if folder.isprintable() else ""
            self._real_folders[folder] = f"{Path(real).as_posix()}/"
        if (real := self._real_folders[folder]).startswith(self._root):
            return real.removeprefix(self._root) + name
        return f"{folder}/{name}".partition(self._tail)[2]


def note_calls(record: Record, paths: NotePaths, digest: Digest) -> None:
    """Add the record's calls to the digest, and settle those that it answers."""
    for block in blocks_of(record, "tool_use"):
        action = _ACTIONS.get(text_at(block, "name"))
        note = paths.note_at(text_at(object_at(block, "input"), "file_path"))
        if action and note and (when := time_of(record)):
            call_id = text_at(block, "id")
            digest.calls[call_id] = Call(action, note, when.isoformat())
            digest.unanswered.append(call_id)
    for block in blocks_of(record, "tool_result"):
        if (call_id := text_at(block, "tool_use_id")) not in digest.unanswered:
            continue
        digest.unanswered = [other for other in digest.unanswered if other != call_id]
        if block.get("is_error"):
            del digest.calls[call_id]
        elif object_at(record, "toolUseResult").get("type") == "update":
            digest.calls[call_id] = digest.calls[call_id]._replace(action="edit")


def usage_of(digests: Iterable[Digest], notes: Iterable[str]) -> dict[str, Usage]:
    by_spelling = {unicodedata.normalize("NFC", note): note for note in notes}
    calls = sorted(
        (datetime.fromisoformat(call.when), digest.conversation, call)
        for digest in digests
        for call in digest.calls.values()
    )
    usage: dict[str, Usage] = {}
    for when, conversation, call in calls:
        if note := by_spelling.get(unicodedata.normalize("NFC", call.note)):
            usage[note] = _used(usage.get(note), call.action, NoteUse(conversation, when))
    return usage


def _used(before: Usage | None, action: str, touch: NoteUse) -> Usage:
    # A note that was read or edited first is older than the transcripts.
    before = before or Usage(first_written=touch if action == "create" else None)
    if action == "read":
        return Usage(before.first_written, before.last_written, touch)
    return Usage(before.first_written, touch, before.last_read)
