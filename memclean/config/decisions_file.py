"""A person's own decisions about one store, in its state folder."""

import json
import os
from pathlib import Path

from msgspec import Struct, field

from memclean.config.keeps import keep_from, keep_values
from memclean.config.reading import read_versioned
from memclean.model.errors import Blocked, Refused
from memclean.model.settings import Keep
from memclean.system.atomic import write_private

VERSION = 1
NAME = "decisions.json"


class Decisions(Struct):
    keeps: dict[str, Keep] = field(default_factory=dict)
    pins: set[str] = field(default_factory=set)
    skipped: list[str] = field(default_factory=list)
    """Notes put off in the one-at-a-time review, which go to the back of its queue."""


def read_decisions(folder: Path) -> Decisions:
    file = folder / NAME
    if not os.path.lexists(file):
        return Decisions()
    if (table := read_versioned(file, "version", VERSION)) is None:
        raise Blocked(f"{file} is damaged. Mend it, or move it away to start afresh.")
    keeps = {keep.id: keep for keep in map(keep_from, table.tables("keep"))}
    return Decisions(keeps, set(table.each("pins", str)), table.each("skipped", str))


def write_decisions(folder: Path, decisions: Decisions) -> None:
    values = {
        "version": VERSION,
        "keep": [keep_values(keep) for keep in decisions.keeps.values()],
        "pins": sorted(decisions.pins),
        "skipped": decisions.skipped,
    }
    try:
        write_private(folder / NAME, json.dumps(values, indent=1).encode())
    except OSError as error:
        raise Refused(f"{folder / NAME} cannot be written: {error.strerror}") from None
