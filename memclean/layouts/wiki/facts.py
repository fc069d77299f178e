"""The janitor around a wiki: its scopes, kill switch, lock and transactions."""

import hashlib
import json
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from memclean.agents.config_file import folder_from
from memclean.model.machine import Machine
from memclean.model.settings import Option, Settings
from memclean.rules.index.index_missing import IndexFacts, minds_case

EDIT_PROJECT_SCOPE: Option[bool] = Option("edit-project-scope", "wiki: repair the project scope.")
STAGING = ".maint-staging"
PRIVATE = "user-mem"
_PROJECT_SCOPE = (".claude", "project", "memory")
_PLUGIN_DATA = Path("plugins/data/ai-maestro-janitor-ai-maestro-plugins")
_EDITOR_SWITCH = "CLAUDE_PLUGIN_OPTION_WIKIMEM_EDITOR_ENABLED"
_FALSE_WORDS = {"off", "false", "no", "n", "0", "disabled"}


class WikiScope(StrEnum):
    LOCAL = "local"
    PROJECT = "project"
    USER = "user"


class WikiFacts(IndexFacts, frozen=True):
    scope: WikiScope | None = None
    """None for a folder that lies in none of the usual places."""


def gather(machine: Machine, settings: Settings, _now: datetime) -> WikiFacts:
    scope = scope_at(machine.root)
    read_only = _kill_switch(machine) or _unfinished_transaction(machine)
    if not read_only and scope is WikiScope.PROJECT and not EDIT_PROJECT_SCOPE.value(settings):
        read_only = (
            "This is the wiki's project scope, which everyone on the project shares. "
            "Pass --edit-project-scope to repair it."
        )
    return WikiFacts(read_only, _locks(machine), minds_case=minds_case(machine), scope=scope)


def usual_places(machine: Machine) -> list[Path]:
    """The project and user scopes. The local one is the project's Claude Code store."""
    user = [folder / _PLUGIN_DATA / "memory" for folder in _claude_folders(machine)]
    return [machine.root.joinpath(*_PROJECT_SCOPE), *user]


def scope_at(folder: Path) -> WikiScope | None:
    return _scope_named_by(_scope_root(folder))


def is_wiki_only(folder: Path) -> bool:
    """Whether the folder is in a scope into which Claude Code writes no plain notes."""
    return scope_at(folder) in (WikiScope.PROJECT, WikiScope.USER)


def _scope_named_by(root: Path) -> WikiScope | None:
    if root.parts[-3:] == _PROJECT_SCOPE:
        return WikiScope.PROJECT
    if root.parts[-4:] == (*_PLUGIN_DATA.parts, "memory"):
        return WikiScope.USER
    return WikiScope.LOCAL if root.parts[-3::2] == ("projects", "memory") else None


def _scope_root(folder: Path) -> Path:
    """Return the root of the wiki that the folder is part of, which the janitor guards whole."""
    elsewhere = folder.parent if folder.name == "wikimem" else folder
    return next(filter(_scope_named_by, (folder, *folder.parents)), elsewhere)


def _kill_switch(machine: Machine) -> str | None:
    if (machine.env(_EDITOR_SWITCH) or "").strip().lower() in _FALSE_WORDS:
        return f"The janitor's kill switch is on: {_EDITOR_SWITCH} turns wiki editing off."
    control = [
        *_named(machine, "JANITOR_CONTROL_DIR"),
        *(folder / "janitor-control" for folder in _claude_folders(machine)),
    ]
    for folder in [*control, *_state_folders(machine)]:
        if machine.stat(flag := folder / "kill-switch.flag"):
            return f"The janitor's kill switch is on: remove {flag} to repair this wiki."
    return None


def _unfinished_transaction(machine: Machine) -> str | None:
    staging = _scope_root(machine.root) / STAGING
    for name in machine.names(staging):
        entry = machine.stat(staging / name)
        if name.endswith(".json") or (entry and entry.is_folder):
            journal = machine.text(staging / f"{name.removesuffix('.json')}.json")
            if _phase(journal) != "done":
                return (
                    f"The janitor has an unfinished transaction, {STAGING}/{name}. "
                    "Let it finish, or resume or abort it with the janitor."
                )
    return None


def _phase(journal: str | None) -> object:
    try:
        return json.loads(journal or "")["phase"]
    except (ValueError, KeyError, TypeError, RecursionError):
        return None


def _locks(machine: Machine) -> tuple[Path, ...]:
    """List the janitor's lock file in each state folder that one of its releases uses."""
    root = str(_scope_root(machine.root)).encode("utf-8", "surrogateescape")
    name = f"memory-maint-{hashlib.sha256(root).hexdigest()[:16]}.lock"
    return tuple(folder / name for folder in _state_folders(machine))


def _state_folders(machine: Machine) -> list[Path]:
    folders = [
        *_named(machine, "JANITOR_GLOBAL_STATE_DIR"),
        *(folder / "janitor" for folder in _named(machine, "XDG_STATE_HOME")),
    ]
    for claude in _claude_folders(machine):
        folders += [claude / _PLUGIN_DATA / "global-state", claude / "janitor-global-state"]
    return list(dict.fromkeys(folders))


def _claude_folders(machine: Machine) -> list[Path]:
    return list(dict.fromkeys([*_named(machine, "CLAUDE_CONFIG_DIR"), machine.home / ".claude"]))


def _named(machine: Machine, variable: str) -> list[Path]:
    return [folder] if (folder := folder_from(machine, variable)) else []
