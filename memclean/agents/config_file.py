"""Read another tool's settings, from its YAML and JSON files and from the environment."""

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from memclean.model.machine import TEXT_BYTES, Machine
from memclean.text.frontmatter.strict_yaml import BadYaml, load
from memclean.text.lazy_regex import lazy_regex

_DOCUMENT_MARK = lazy_regex(r"^---[ \t]*$", re.MULTILINE)
_KINDS = {int: "a number above 0", str: "text", list: "a list", dict: "a table of settings"}


def setting(machine: Machine, path: str | Path, section: str, key: str | None = None) -> object:
    """Read one setting from a YAML file, or return None. `yaml_faults` tells why it is none."""
    with suppress(BadYaml):
        value = _section(machine, path, section)
        return value if key is None else table(value).get(key)
    return None


def _section(machine: Machine, path: str | Path, section: str) -> object:
    """Only this section is parsed, so a fault elsewhere hides nothing."""
    text = _DOCUMENT_MARK.sub("", machine.text(path) or "")
    lines = re.search(rf"^{re.escape(section)}:.*+(?:\n(?:[ \t#\]-].*+)?+)*+", text, re.MULTILINE)
    return load(lines[0]).get(section) if lines else None


def yaml_faults(machine: Machine, path: Path, sections: Mapping[str, type]) -> Iterator[str]:
    """Why a YAML file, or these sections of it, cannot be used."""
    yield from file_faults(machine, path)
    for section, kind in sections.items():
        try:
            yield from wrong_kind(path, section, _section(machine, path, section), kind)
        except BadYaml as error:
            yield ignored(path, f"`{section}` {error.reason}")


def json_faults(
    machine: Machine, path: Path, parse: Callable[[str], object] = json.loads, form: str = "JSON"
) -> Iterator[str]:
    """Why a file that should hold an object cannot be used. An empty one sets nothing."""
    if faults := list(file_faults(machine, path)):
        yield from faults
        return
    try:
        if not machine.ask(path, lambda text: not text.strip() or isinstance(parse(text), dict)):
            yield f"{path} holds no {form} object, so it is ignored."
    except (ValueError, RecursionError):
        yield f"{path} is not valid {form}, so it is ignored."


def file_faults(machine: Machine, path: Path) -> Iterator[str]:
    """Why a file that is there cannot be read whole."""
    if not (stat := machine.stat(path)):
        return
    if machine.text(path) is None:
        yield f"{path} is no file that can be read, so it is ignored."
    elif stat.size > TEXT_BYTES:
        yield f"{path} is over {TEXT_BYTES // 1024} KB, so its settings may be missed."


def wrong_kind(path: Path, name: str, value: object, kind: type) -> Iterator[str]:
    """Say so if a setting is there and is not of this kind. `int` stands for a limit."""
    if value is not None and not (limit_in(value) if kind is int else isinstance(value, kind)):
        yield ignored(path, f"`{name}` is not {_KINDS[kind]}")


def ignored(path: Path, why: str) -> str:
    """The message for one bad setting. It quotes no value, since any may be a secret."""
    return f"{path}: {why}, so it is ignored."


def limit_in(value: object) -> int | None:
    """A setting that should be a limit. 3e4 and 30000.0 are as good as 30000."""
    if isinstance(value, int | float) and not isinstance(value, bool) and 1 <= value < math.inf:
        return int(value)
    return None


def folder_from(machine: Machine, variable: str) -> Path | None:
    """The folder that an environment variable names."""
    return expanded(machine, value).absolute() if (value := machine.env(variable)) else None


def expanded(machine: Machine, path: str) -> Path:
    """The path, with the home folder for a leading `~`."""
    return machine.home / path[2:] if path[:2] in ("~", "~/", "~\\") else Path(path)


def json_file(machine: Machine, path: Path) -> dict[str, Any]:
    """The object in a JSON file, or an empty one. It is not masked, so quote nothing from it."""
    with suppress(ValueError, RecursionError):
        return table(machine.ask(path, json.loads))
    return {}


def table(value: object) -> dict[str, Any]:
    """A setting that should hold other settings."""
    return value if isinstance(value, dict) else {}


def absolute(value: object) -> Path | None:
    """A setting that should be an absolute path."""
    is_path = isinstance(value, str) and "\0" not in value and Path(value).is_absolute()
    return Path(str(value)) if is_path else None
