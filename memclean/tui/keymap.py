"""The person's own keys, from `keys.toml` in their config folder."""

import os
from itertools import combinations

from textual.binding import Binding
from textual.keys import Keys

from memclean.config.table import Table, read_toml
from memclean.system.folders import config_folder
from memclean.tui.keys import KEYS, TABS, Key

VERSION = 1
_MODIFIERS = {"ctrl", "alt", "shift", "super", "meta"}
_NAMED = {key.value for key in Keys}


def read_keymap() -> dict[str, str]:
    """Return the keys by their action's name. Raises `Blocked` if the file is wrong."""
    file = config_folder() / "keys.toml"
    if not os.path.lexists(file):
        return {}
    table = read_toml(file)
    table.check_version("version", VERSION)
    table.allow("version", *sorted({key.id for keys in KEYS.values() for key in keys}))
    keymap = {name: _keys_of(table, name) for name in table.values if name != "version"}
    for keys in _screens():
        for one, other in combinations(keys, 2):
            ours, theirs = (keymap.get(key.id, key.keys).split(",") for key in (one, other))
            if shared := [key for key in ours if key in theirs]:
                name, rival = (one.id, other.id) if one.id in keymap else (other.id, one.id)
                if name in keymap and name != rival:
                    raise table.wrong(
                        name, f"takes {shared[0]}, which is also the key of `{rival}`"
                    )
    return keymap


def _keys_of(table: Table, name: str) -> str:
    is_list = isinstance(table.values[name], list)
    keys = table.each(name, str) if is_list else [table.required(name, str)]
    if not keys:
        raise table.wrong(name, "names no key")
    return ",".join(_spelled(table, name, key) for key in keys)


def _spelled(table: Table, name: str, key: str) -> str:
    """Return Textual's name for a key."""
    if len(key) == 1 and key not in ", ":
        return next(iter(Binding.make_bindings([Binding(key, name)]))).key
    *modifiers, last = key.lower().split("+")
    if not _MODIFIERS.issuperset(modifiers) or not (
        last in _NAMED or (len(last) == 1 and modifiers)
    ):
        raise table.wrong(name, f'is "{key}"; write a key such as "w", "f2" or "ctrl+w"')
    return key.lower()


def _screens() -> list[tuple[Key, ...]]:
    """List the sets of keys that work at the same time."""
    return [
        (*KEYS["Everywhere"], *(KEYS["Every tab"] if scope in TABS.values() else ()), *keys)
        for scope, keys in KEYS.items()
        if scope not in ("Everywhere", "Every tab")
    ]
