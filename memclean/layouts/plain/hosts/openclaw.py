"""OpenClaw's workspace: MEMORY.md is content, and memory/ holds daily logs."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path

from memclean.layouts.config_file import folder_from
from memclean.layouts.plain.host import Host
from memclean.model.group import Change
from memclean.model.machine import Machine
from memclean.rules.strays import is_stray
from memclean.store.document import Document
from memclean.store.store import Role, Store
from memclean.text.encoding import decode
from memclean.text.file_names import is_archived, is_daily_log, is_markdown
from memclean.text.lazy_regex import lazy_regex

_MEMORIES = frozenset({"memory.md", "user.md"})
_INSTRUCTIONS = frozenset(
    {"agents.md", "soul.md", "identity.md", "tools.md", "heartbeat.md", "bootstrap.md"}
)
_FILE_LIMIT = 20_000
_USER_LIMIT = 4_000
_TOTAL_LIMIT = 60_000
_DAILY_LIMIT = 1_200
_DAILY_TOTAL_LIMIT = 2_800
_NUMBER = r"(\d{1,9})"
_STRING = r"""["']([^"'\n]+)"""
_MACHINE_MARK = lazy_regex(r"<!-- *(?:trigger|importance|openclaw)[^>\n]*+>|Source: \S++")
_SLEEP_BLOCK = lazy_regex(r"^#+ (?:Light|REM) Sleep\b.*+(?:\n(?!##? ).*+)*+", re.MULTILINE)


class OpenClaw(Host, frozen=True):
    name = "OpenClaw"
    essential = _MEMORIES | _INSTRUCTIONS
    cuts_middle = True

    def enters(self, folder: str) -> bool:
        """The workspace is also where the agent keeps its code and its skills."""
        return folder.partition("/")[0] in ("memory", "archive") and super().enters(folder)

    def reads(self, path: str) -> bool:
        return is_markdown(path) or is_stray(path) or is_archived(path)

    def classify(self, document: Document) -> Role:
        if _is_machine_written(document.path):
            return Role.LOG
        return Role.OTHER if document.path.lower() in _INSTRUCTIONS else super().classify(document)

    def size(self, document: Document) -> int:
        """In UTF-16 code units, as JavaScript counts."""
        return len(document.decoded.raw.rstrip().encode("utf-16-le", "replace")) // 2

    def loads(self, store: Store) -> list[str]:
        """Its start-up files, and today's and yesterday's notes, each cut to its limit."""
        days = tuple(f"memory/{store.now.date() - timedelta(days)}" for days in (0, 1))
        files = [(d.path.lower(), d.text) for d in store.documents.values()]
        own = "".join(text[: self.limits[path]] for path, text in files if path in self.limits)
        daily = "".join(text[:_DAILY_LIMIT] for path, text in files if path.startswith(days))
        return [own[: self.total_limit], daily[:_DAILY_TOTAL_LIMIT]]

    def objections(self, store: Store, mechanism: str, changes: Sequence[Change]) -> Iterator[str]:
        if mechanism in ("remove-stray", "re-encode"):
            return
        for change in changes:
            if old := store.documents.get(change.path):
                after = None if change.after is None else decode(change.after).text
                yield from _objections(old, after, mechanism == "edit")


def _objections(old: Document, after: str | None, by_person: bool) -> Iterator[str]:
    # Nobody is kept from taking a secret out.
    may_touch_generated = by_person and bool(old.secrets)
    if _is_machine_written(old.path):
        if not may_touch_generated:
            yield f"OpenClaw writes {old.path} itself"
    elif is_daily_log(old.name):
        blocks = () if may_touch_generated else _SLEEP_BLOCK.findall(old.source)
        if after is None or _shifts_lines(old.source, after):
            yield f"OpenClaw cites {old.path} by line number, so no line of it may move"
        elif not all(block.rstrip() in after for block in blocks):
            yield f"OpenClaw writes the sleep blocks of {old.path} itself"
    elif after is not None and not by_person and _loses_marks(old.source, after):
        yield f"it would change what OpenClaw noted for itself in {old.path}"


def workspace(machine: Machine) -> Path:
    configured = _setting(_config(machine), "workspace", _STRING)
    named = machine.env("OPENCLAW_WORKSPACE_DIR") or configured or "workspace"
    return machine.home / named[2:] if named.startswith("~/") else _state_folder(machine) / named


def detect(machine: Machine) -> Host | None:
    names = set(machine.names())
    has_memory = not names.isdisjoint({"MEMORY.md", "memory"})
    has_persona = len(names & {"SOUL.md", "IDENTITY.md"}) + has_memory > 1
    has_logs = "MEMORY.md" in names and any(map(is_daily_log, machine.names("memory")))
    if not (has_persona or has_logs or machine.root == workspace(machine)):
        return None
    config = machine.text("../openclaw.json") or _config(machine)
    limit = int(_setting(config, "bootstrapMaxChars", _NUMBER) or _FILE_LIMIT)
    return OpenClaw(
        limits={**dict.fromkeys(OpenClaw.essential, limit), "user.md": min(limit, _USER_LIMIT)},
        total_limit=int(_setting(config, "bootstrapTotalMaxChars", _NUMBER) or _TOTAL_LIMIT),
    )


def _state_folder(machine: Machine) -> Path:
    profile = machine.env("OPENCLAW_PROFILE") or "default"
    usual = ".openclaw" if profile == "default" else f".openclaw-{profile}"
    return folder_from(machine, "OPENCLAW_STATE_DIR") or machine.home / usual


def _config(machine: Machine) -> str:
    return machine.text(_state_folder(machine) / "openclaw.json") or ""


def _setting(config: str, key: str, value: str) -> str | None:
    """From JSON5, outside comments. `value` is a pattern with one group."""
    found = re.search(rf"""^[^/\n]*?\b{key}["']?\s*:\s*{value}""", config, re.MULTILINE)
    return found[1] if found else None


def _is_machine_written(path: str) -> bool:
    return path.lower() == "dreams.md" or path.startswith("memory/dreaming/")


def _shifts_lines(before: str, after: str) -> bool:
    """Lines may be reworded where they stand, or added at the end."""
    old, new = (text.removesuffix("\n").split("\n") for text in (before, after))
    if len(old) != len(new):
        return new[: len(old)] != old
    known = set(old)
    return any(
        was != now and now.strip() and now in known for was, now in zip(old, new, strict=True)
    )


def _loses_marks(before: str, after: str) -> bool:
    return not set(_MACHINE_MARK.findall(before)) <= set(_MACHINE_MARK.findall(after))
