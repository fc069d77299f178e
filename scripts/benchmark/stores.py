"""Seeded stores of any size, with notes of 2.7 KB on average and a few faults."""

import os
import random
import uuid
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from scripts.benchmark.prose import Prose

NOW = datetime(2026, 9, 15, tzinfo=UTC)
_WRITTEN = datetime(2026, 6, 1, tzinfo=UTC)
_TYPES = ("project",) * 10 + ("feedback",) * 7 + ("reference", "reference", "user")
_SLIPS = (
    "The freeze lasts until 2026-03-05.",
    "We agreed on this yesterday.",
    "The check is in `src/core/worker.py:212`.",
    "See [[an-older-note]].",
)


class Note(Struct, frozen=True):
    name: str
    description: str
    type: str
    body: str
    session: str = ""
    """If set, the note has the newer header, with its type under `metadata`."""

    @property
    def text(self) -> str:
        kind = f"type: {self.type}"
        if self.session:
            kind = f"metadata:\n  node_type: memory\n  {kind}\n  originSessionId: {self.session}"
        return (
            f"---\nname: {self.name}\ndescription: {self.description}\n{kind}\n---\n\n{self.body}"
        )

    @property
    def entry(self) -> str:
        return f"- [{self.name}]({self.name}.md) — {self.description}\n"


def _note(dice: random.Random, number: int, size: float) -> Note:
    prose, kind = Prose(dice), dice.choice(_TYPES)
    blocks = [prose.sentences(3)]
    if kind in ("feedback", "project") and dice.random() < 0.85:
        blocks += [f"**Why:** {prose.sentences(2)}", f"**How to apply:** {prose.sentences(2)}"]
    while sum(map(len, blocks)) < size:
        blocks.insert(1, prose.block())
    if dice.random() < 0.1:
        blocks.append(dice.choice(_SLIPS))
    name = "_".join([kind, *prose.subject[:2], str(number)])
    session = str(uuid.UUID(int=dice.getrandbits(128))) if dice.random() < 0.4 else ""
    return Note(name, prose.phrase(), kind, "\n\n".join(blocks) + "\n", session)


def varied(dice: random.Random, count: int) -> list[Note]:
    """One note in fifty restates an earlier one, and four in ten link to some."""
    notes: list[Note] = []
    for number in range(count):
        note = _note(dice, number, size=min(dice.lognormvariate(7.3, 0.9), 20_000))
        if number % 50 == 21:
            twin = dice.choice(notes)
            note = replace(twin, name=note.name, body=f"{twin.body}\n{Prose(dice).sentence()}\n")
        elif notes and dice.random() < 0.4:
            links = ", ".join(f"[[{other.name}]]" for other in dice.choices(notes, k=2))
            note = replace(note, body=f"{note.body}\nRelated: {links}.\n")
        notes.append(note)
    return notes


def _one_template(dice: random.Random, count: int) -> list[Note]:
    """Two thirds of every note is the same text."""
    template = _note(dice, 0, size=1_600).body
    notes = (_note(dice, number, size=600) for number in range(count))
    return [replace(note, body=f"{note.body}\n{template}") for note in notes]


def _identical(dice: random.Random, count: int) -> list[Note]:
    return [_note(dice, 0, size=2_400)] * count


KINDS: dict[str, Callable[[random.Random, int], list[Note]]] = {
    "varied": varied,
    "template": _one_template,
    "identical": _identical,
}


def store_files(count: int, kind: str = "varied") -> dict[str, str]:
    """`count` notes and their index, which misses one in fifty and names a few that are gone."""
    dice = random.Random(0)
    files, index = {}, ["# Memory\n\n"]
    for number, note in enumerate(KINDS[kind](dice, count)):
        name = note.name if f"{note.name}.md" not in files else f"{note.name}_copy_{number}"
        files[f"{name}.md"] = note.text
        if number % 50 != 7:
            index.append(replace(note, name=name).entry)
        if number % 100 == 13:
            index.append(replace(note, name=f"project_gone_{number}").entry)
    return {"MEMORY.md": "".join(index), **files}


def pooled(stores: Path) -> dict[str, str]:
    """The notes of all the stores in a folder as one store, under a new index."""
    paths = sorted(path for path in stores.rglob("*.md") if path.name != "MEMORY.md")
    files = {f"{p.stem}_{at}.md": p.read_text("utf-8", "replace") for at, p in enumerate(paths)}
    return {"MEMORY.md": "".join(f"- [{name[:-3]}]({name})\n" for name in files), **files}


def write_files(folder: Path, files: dict[str, str]) -> Path:
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        os.utime(path, (_WRITTEN.timestamp(),) * 2)
    return folder


def write_store(folder: Path, count: int, kind: str = "varied") -> Path:
    return write_files(folder, store_files(count, kind))
