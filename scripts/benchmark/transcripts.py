"""Time the reading of generated transcripts."""

import json
import os
import random
import tempfile
import time
import tomllib
import tracemalloc
import uuid
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click
from msgspec import Struct

from memclean.layouts.notes.layout import NOTES
from memclean.model.evidence import Evidence, Unavailable
from memclean.model.location import Location
from memclean.model.snapshot import Scope
from memclean.rules.feedback.feedback_contradicted import FEEDBACK_CONTRADICTED
from memclean.sources.folder import read_folder
from memclean.sources.transcripts import read_sessions
from memclean.store.store import Store
from scripts.benchmark.table import print_table

MEGABYTE = 10**6
_MESSAGES = Path(__file__).parents[2] / "tests/rules/feedback/messages.toml"
_NOTE_COUNT = 21
_NOTE = (
    "---\nname: {name}\ndescription: {description}\ntype: feedback\n---\n"
    "{rule}\n\n**Why:** {why}\n\n**How to apply:** {how}\n"
)
_START = datetime(2026, 4, 1, tzinfo=UTC)
_SOURCE = "".join(p.read_text("utf-8") for p in sorted(Path(json.__file__).parent.glob("*.py")))
_TASKS = (
    "Can you look at why {0} fails when {1} is empty?",
    "ok now do the same for {0} and run the tests",
    "The {0} page is slow. I think it's the {1} query, but check the logs first.",
    "Rename {0} to {1}, update the docs and commit.",
    "yes",
    "That didn't work, {0} still returns the old {1}. Don't touch the config, find the cause.",
    "Add a {0} option to the {1} command. It should default to off, and we need a test for it.",
)
_NAMES = [word for word in sorted(set(_SOURCE.split())) if word.isalpha() and len(word) > 4]


class Conversation:
    """Shaped like real ones: some ten tool calls to a prompt, and results of a few kilobytes."""

    def __init__(self, dice: random.Random, store: Path, remarks: list[str]) -> None:
        self._dice, self._store, self._remarks = dice, store, remarks
        self._when = _START + timedelta(days=dice.uniform(0, 90))
        self.id = self._new_id()

    def records(self) -> Iterator[dict[str, Any]]:
        dice = self._dice
        for _ in range(1 + int(dice.expovariate(1 / 12))):
            task = dice.choice(_TASKS).format(*dice.sample(_NAMES, 2))
            remark = dice.choice(self._remarks) if dice.random() < 0.05 else ""
            yield self._record("user", f"{task}\n{remark}".strip())
            for _ in range(int(dice.expovariate(1 / 10))):
                yield from self._tool_call()
            yield self._record("assistant", [{"type": "text", "text": self._text(600)}])

    def _tool_call(self) -> Iterator[dict[str, Any]]:
        dice, call_id = self._dice, f"toolu_{self._new_id()}"
        path = self._store / "use-pnpm.md" if dice.random() < 0.005 else "/work/app/src/main.py"
        tool, given = dice.choice([("Read", {"file_path": str(path)}), ("Bash", {"command": "ls"})])
        if dice.random() < 0.5:
            yield self._record("assistant", [{"type": "thinking", "thinking": self._text(1_000)}])
        call = {"type": "tool_use", "id": call_id, "name": tool, "input": given}
        yield self._record("assistant", [call])
        output = self._text(3_000)
        result = {"tool_use_id": call_id, "type": "tool_result", "content": output}
        yield {**self._record("user", [result]), "toolUseResult": {"stdout": output}}

    def _record(self, role: str, content: object) -> dict[str, Any]:
        self._when += timedelta(seconds=self._dice.uniform(1, 30))
        usage = {"model": "claude", "usage": dict.fromkeys(_NAMES[:16], 1_000)}
        return {
            "parentUuid": self._new_id(),
            "isSidechain": False,
            "userType": "external",
            "cwd": "/work/app",
            "sessionId": self.id,
            "version": "2.1.114",
            "gitBranch": "main",
            "type": role,
            "message": {"role": role, "content": content, **(usage if role != "user" else {})},
            "uuid": self._new_id(),
            "timestamp": self._when.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        }

    def _text(self, mean_length: int) -> str:
        start = self._dice.randrange(len(_SOURCE) // 2)
        return _SOURCE[start : start + int(self._dice.expovariate(1 / mean_length))]

    def _new_id(self) -> str:
        return str(uuid.UUID(int=self._dice.getrandbits(128)))


def generate(folder: Path, megabytes: int) -> Path:
    """Writes a store of feedback notes with transcripts above it, and returns the store."""
    store, dice = folder / "memory", random.Random(0)
    store.mkdir(parents=True)
    notes = tomllib.loads(_MESSAGES.read_text("utf-8"))["notes"][:_NOTE_COUNT]
    remarks: list[str] = []
    for note in notes:
        path = store / f"{note['name']}.md"
        path.write_text(_NOTE.format_map(note), "utf-8")
        os.utime(path, (_START.timestamp(),) * 2)
        for kind in ("reversed", "doubted", "harmless"):
            remarks += note.get(kind, ())
    size = 0
    while size < megabytes * MEGABYTE:
        conversation = Conversation(dice, store, remarks)
        lines = (json.dumps(r, separators=(",", ":")) + "\n" for r in conversation.records())
        size += (folder / f"{conversation.id}.jsonl").write_bytes("".join(lines).encode())
    return store


class Runs(Struct, frozen=True):
    """CPU seconds, with no cache and with the first run's."""

    first: float
    second: float

    def cells(self, loop: float) -> list[str]:
        return [
            f"{self.first:.2f} s ({self.first / loop:.1f}x the loop)",
            f"{self.second:.3f} s ({self.second / self.first:.0%} of the first)",
        ]


def print_timings(megabytes: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        store = generate(folder / "project", megabytes)
        loop = min(_seconds(lambda: _loop(store.parent)) for _ in range(3))
        judging = _runs(store, folder / "judging")
        tracemalloc.start()
        _check(store, folder / "tracing")
        peak = tracemalloc.get_traced_memory()[1] / MEGABYTE
        tracemalloc.stop()
        for note in store.iterdir():
            note.write_bytes(note.read_bytes().replace(b"type: feedback", b"type: project"))
        reading = _runs(store, folder / "reading")
    print_table(
        f"{megabytes:,} MB of transcripts (CPU time; a Python loop over the lines takes "
        f"{loop:.2f} s; at most {peak:.1f} MB are allocated)",
        ["Work", "First run", "Second run"],
        [["reading", *reading.cells(loop)], ["reading and judging", *judging.cells(loop)]],
    )


def _runs(store: Path, home: Path) -> Runs:
    return Runs(*(_seconds(lambda: _check(store, home)) for _ in range(2)))


def _loop(folder: Path) -> None:
    for path in folder.glob("*.jsonl"):
        with path.open(encoding="utf-8") as file:
            for _ in file:
                pass


def _check(root: Path, home: Path) -> None:
    store = Store(read_folder(root, Scope()), datetime.now(UTC), NOTES.classify)
    folders = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "CLAUDE_CONFIG_DIR"], str(home))
    with patch.dict(os.environ, folders):
        sessions = read_sessions(Location(root), store)
    if isinstance(sessions, Unavailable):
        raise click.ClickException(sessions.reason)
    list(FEEDBACK_CONTRADICTED.check(store.revised(evidence=Evidence(sessions))))


def _seconds(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
