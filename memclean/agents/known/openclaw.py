"""OpenClaw's workspace: MEMORY.md is content, and memory/ holds daily logs."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from memclean.agents.agent import Agent, Cut, Place
from memclean.agents.config_file import (
    expanded,
    folder_from,
    json_faults,
    limit_in,
    table,
    wrong_kind,
)
from memclean.model.group import Change
from memclean.model.machine import Machine
from memclean.rules.strays import is_stray
from memclean.store.document import Document
from memclean.store.store import Role, Store
from memclean.text.encoding import decode
from memclean.text.file_names import is_archived, is_daily_log, is_markdown
from memclean.text.lazy_regex import lazy_regex

_MEMORIES = frozenset({"memory.md", "user.md"})
_INSTRUCTIONS = frozenset({"agents.md", "soul.md", "identity.md", "bootstrap.md"})
_RETIRED = frozenset({"tools.md", "heartbeat.md"})
_FILE_LIMIT = 20_000
_USER_LIMIT = 4_000
_TOTAL_LIMIT = 60_000
_DAILY_LIMIT = 1_200
_DAILY_TOTAL_LIMIT = 2_800
_SETTINGS: dict[str, type] = {
    "workspace": str,
    "bootstrapMaxChars": int,
    "bootstrapTotalMaxChars": int,
}
_SECTIONS: dict[str, type] = {"defaults": dict, "entries": dict, "list": list}
_NAMED_DAILY_NOTE = lazy_regex(r"memory/\d{4}-\d\d-\d\d-[^/]+\.md")
_MACHINE_MARK = lazy_regex(r"<!-- *(?:trigger|importance|openclaw)[^>\n]*+>|Source: \S++")
_SLEEP_BLOCK = lazy_regex(r"^#+ (?:Light|REM) Sleep\b.*+(?:\n(?!##? ).*+)*+", re.MULTILINE)


class _Workspace(NamedTuple):
    root: Path
    agent: str | None
    settings: dict[str, Any]
    """The agent's own, over the defaults."""


class OpenClaw(Agent, frozen=True):
    name = "OpenClaw"
    rank = 60
    essential = _MEMORIES | _INSTRUCTIONS
    what_loads = "MEMORY.md, its other start-up files, and two days' notes"

    @classmethod
    def stores(cls, machine: Machine) -> Iterator[Place]:
        for root, agent, _ in _all_workspaces(machine):
            # With several agents, the default workspace may only hold their folders.
            if not {*cls.essential, "memory"}.isdisjoint(map(str.lower, machine.names(root))):
                yield Place(root, name=agent, is_shared=True)

    @classmethod
    def in_project(cls, machine: Machine) -> list[Path]:
        own = [workspace.root for workspace in _workspaces(machine, _state_folder(machine))]
        return [place.root for place in cls.stores(machine) if place.root in own][:1]

    @classmethod
    def bad_settings(cls, machine: Machine) -> Iterator[str]:
        for state in _state_folders(machine):
            yield from _faults(machine, state)

    @classmethod
    def has_marks(cls, machine: Machine) -> bool:
        names = set(machine.names())
        has_memory = not names.isdisjoint({"MEMORY.md", "memory"})
        has_persona = len(names & {"SOUL.md", "IDENTITY.md"}) + has_memory > 1
        logs = (f"memory/{name}" for name in machine.names("memory"))
        return has_persona or ("MEMORY.md" in names and any(map(_is_daily_note, logs)))

    @classmethod
    def at(cls, machine: Machine) -> Agent:
        # A state folder that was moved or copied still has its settings beside the workspace.
        beside = machine.root.parent
        state = beside if machine.stat(beside / "openclaw.json") else _state_folder(machine)
        workspaces = (*_workspaces(machine, state), *_all_workspaces(machine))
        own = (workspace.settings for workspace in workspaces if machine.is_root(workspace.root))
        settings = next(own, _defaults(_agents(machine, state)))
        limit = limit_in(settings.get("bootstrapMaxChars")) or _FILE_LIMIT
        return cls(
            limits={**dict.fromkeys(cls.essential, limit), "user.md": min(limit, _USER_LIMIT)},
            total_limit=limit_in(settings.get("bootstrapTotalMaxChars"))
            or max(limit, _TOTAL_LIMIT),
            notices=tuple(_notices(machine, state)),
        )

    def cut(self, path: str) -> Cut:
        if path.lower() == "agents.md":
            return Cut(0.45, 0.15, "load only as a digest of their rule-like lines")
        return Cut(0.75, 0.25)

    def enters(self, folder: str) -> bool:
        """Enter only memory/ and archive/: the workspace also holds code and skills."""
        return folder.partition("/")[0] in ("memory", "archive") and super().enters(folder)

    def reads(self, path: str) -> bool:
        return is_markdown(path) or is_stray(path) or is_archived(path)

    def classify(self, document: Document) -> Role:
        if _is_machine_written(document.path):
            return Role.LOG
        if document.path.lower() in _INSTRUCTIONS | _RETIRED:
            return Role.OTHER
        role = super().classify(document)
        return Role.LOG if role is Role.PAGE and _is_daily_note(document.path) else role

    def size(self, document: Document) -> int:
        """A file's length in UTF-16 code units, as JavaScript counts."""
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
    elif _is_daily_note(old.path):
        blocks = () if may_touch_generated else _SLEEP_BLOCK.findall(old.source)
        if after is None or _shifts_lines(old.source, after):
            yield f"OpenClaw cites {old.path} by line number, so no line of it may move"
        elif not all(block.rstrip() in after for block in blocks):
            yield f"OpenClaw writes the sleep blocks of {old.path} itself"
    elif after is not None and not by_person and _loses_marks(old.source, after):
        yield f"it would change what OpenClaw noted for itself in {old.path}"


def _state_folder(machine: Machine) -> Path:
    profile = machine.env("OPENCLAW_PROFILE") or "default"
    usual = ".openclaw" if profile == "default" else f".openclaw-{profile}"
    return folder_from(machine, "OPENCLAW_STATE_DIR") or machine.home / usual


def _state_folders(machine: Machine) -> list[Path]:
    profiles = machine.glob(machine.home, ".openclaw-*")
    return list(dict.fromkeys([_state_folder(machine), machine.home / ".openclaw", *profiles]))


def _all_workspaces(machine: Machine) -> Iterator[_Workspace]:
    for state in _state_folders(machine):
        yield from _workspaces(machine, state)


def _workspaces(machine: Machine, state: Path) -> Iterator[_Workspace]:
    """The named agents' workspaces, then the default one, then those that no setting names."""
    agents = _agents(machine, state)
    defaults = _defaults(agents)
    is_current = state == _state_folder(machine)
    named = folder_from(machine, "OPENCLAW_WORKSPACE_DIR") if is_current else None
    default = _named_in(machine, state, defaults) or named or state / "workspace"
    entries = _entries(agents)
    for agent, own in entries.items():
        if root := _named_in(machine, state, own):
            roots = [root]
        else:
            is_main = len(entries) == 1 or own.get("default") is True or agent == "main"
            roots = [default / agent, state / f"workspace-{agent}", *[default] * is_main]
        yield from (_Workspace(root, agent, defaults | own) for root in roots)
    yield _Workspace(default, None, defaults)
    for root in machine.glob(state, "workspace-*"):
        yield _Workspace(root, root.name.removeprefix("workspace-"), defaults)


def _agents(machine: Machine, state: Path) -> dict[str, Any]:
    """The `agents` section of a state folder's settings."""
    return table(_config(machine, state).get("agents"))


def _config(machine: Machine, state: Path) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        return table(machine.ask(state / "openclaw.json", _parsed))
    return {}


@lru_cache(maxsize=8)
def _parsed(config: str) -> object:
    if not config.strip():
        return {}
    import json5

    return json5.loads(config)


def _faults(machine: Machine, state: Path) -> Iterator[str]:
    file, agents = state / "openclaw.json", _agents(machine, state)
    yield from json_faults(machine, file, _parsed, "JSON5")
    yield from wrong_kind(file, "agents", _config(machine, state).get("agents"), dict)
    for key, kind in _SECTIONS.items():
        yield from wrong_kind(file, f"agents.{key}", agents.get(key), kind)
    for agent, own in table(agents.get("entries")).items():
        yield from wrong_kind(file, f"agents.entries.{agent}", own, dict)
    for owner, settings in (("defaults", _defaults(agents)), *_entries(agents).items()):
        for key, kind in _SETTINGS.items():
            yield from wrong_kind(file, f"{owner}.{key}", settings.get(key), kind)


def _defaults(agents: dict[str, Any]) -> dict[str, Any]:
    return table(agents.get("defaults"))


def _entries(agents: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Each agent's settings, by id. Older settings have a `list` instead of `entries`."""
    listed = agents["list"] if isinstance(agents.get("list"), list) else []
    older = {str(table(entry).get("id")): entry for entry in listed}
    return {agent: table(own) for agent, own in (older | table(agents.get("entries"))).items()}


def _named_in(machine: Machine, state: Path, settings: dict[str, Any]) -> Path | None:
    named = settings.get("workspace")
    return state / expanded(machine, named) if named and isinstance(named, str) else None


def _notices(machine: Machine, state: Path) -> Iterator[str]:
    yield from _faults(machine, state)
    if retired := [name for name in machine.names() if name.lower() in _RETIRED]:
        names = " and ".join(retired)
        yield f"OpenClaw no longer loads {names}. Move what still matters to AGENTS.md."


def _is_daily_note(path: str) -> bool:
    return is_daily_log(path.rpartition("/")[2]) or bool(_NAMED_DAILY_NOTE.fullmatch(path))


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


AGENT = OpenClaw
