"""Read another tool's settings, from its YAML and JSON files and from the environment."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from memclean.model.machine import Machine
from memclean.text.frontmatter.strict_yaml import BadYaml, load
from memclean.text.lazy_regex import lazy_regex

_DOCUMENT_MARK = lazy_regex(r"^---[ \t]*$", re.MULTILINE)


def setting(machine: Machine, path: str | Path, section: str, key: str | None = None) -> object:
    """Read one setting from a YAML file, or return None.

    Only its own section is parsed, so a fault elsewhere hides nothing.
    """
    text = _DOCUMENT_MARK.sub("", machine.text(path) or "")
    lines = re.search(rf"^{re.escape(section)}:.*+(?:\n(?:[ \t#\]-].*+)?+)*+", text, re.MULTILINE)
    with suppress(BadYaml):
        value = load(lines[0]).get(section) if lines else None
        if key is None:
            return value
        return value.get(key) if isinstance(value, dict) else None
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
