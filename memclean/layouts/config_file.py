"""Read another tool's settings, from its YAML files and from the environment."""

import re
from contextlib import suppress
from pathlib import Path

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
    if not (value := machine.env(variable)):
        return None
    return machine.home / value[2:] if value.startswith("~/") else Path(value).absolute()
