"""Remembered decisions as they are stored: a person's own file, and one keep as plain values."""

import json
import os
from datetime import date
from pathlib import Path
from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict

from memclean.config.table import Table, read_versioned
from memclean.model.errors import Blocked, Refused
from memclean.model.settings import Keep
from memclean.system.atomic import write_private

VERSION = 1
NAME = "decisions.json"


class Decisions(Struct):
    """What a person has kept, pinned and put off in one store."""

    keeps: dict[str, Keep] = field(default_factory=dict)
    pins: set[str] = field(default_factory=set)
    skipped: list[str] = field(default_factory=list)
    """Notes put off in the one-at-a-time review, which go to the back of its queue."""
    topics: dict[str, str] = field(default_factory=dict)
    """As in `Settings`."""


def read_decisions(folder: Path) -> Decisions:
    file = folder / NAME
    if not os.path.lexists(file):
        return Decisions()
    if (table := read_versioned(file, "version", VERSION)) is None:
        raise Blocked(f"{file} is damaged. Mend it, or move it away to start afresh.")
    keeps = {keep.id: keep for keep in map(keep_from, table.tables("keep"))}
    listed = table.table("topics")
    topics = {digest: listed.required(digest, str) for digest in listed.values}
    return Decisions(keeps, set(table.each("pins", str)), table.each("skipped", str), topics)


def write_decisions(folder: Path, decisions: Decisions) -> None:
    values = {
        "version": VERSION,
        "keep": [keep_values(keep) for keep in decisions.keeps.values()],
        "pins": sorted(decisions.pins),
        "skipped": decisions.skipped,
        "topics": decisions.topics,
    }
    try:
        write_private(folder / NAME, json.dumps(values, indent=1).encode())
    except OSError as error:
        raise Refused(f"{folder / NAME} cannot be written: {error.strerror}") from None


def keep_from(table: Table) -> Keep:
    table.allow("id", "rule", "path", "basis", "decided", "reason", "until", "wrong")
    return Keep(
        id=table.required("id", str),
        rule=table.required("rule", str),
        path=table.required("path", str),
        basis=table.required("basis", str),
        decided=table.day("decided") or date.min,
        reason=table.get("reason", str) or "",
        until=table.day("until"),
        wrong=table.get("wrong", bool) or False,
    )


def keep_values(keep: Keep) -> dict[str, Any]:
    values = {key: value for key, value in asdict(keep).items() if value}
    return {key: v.isoformat() if isinstance(v, date) else v for key, v in values.items()}
