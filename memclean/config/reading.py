"""Read one of memclean's own input files, however it was saved."""

import json
import tomllib
from pathlib import Path

from memclean.config.table import Table
from memclean.model.errors import Blocked
from memclean.text.encoding import Decoded, decode

_MOST_MEGABYTES = 16
# What copying from a web page brings along, and the parser's message does not name.
_PASTED = {"\xa0": "a no-break space", "“": "curly quotes", "```": "a Markdown fence"}


def read_input(file: Path, most_megabytes: int = _MOST_MEGABYTES) -> Decoded:
    try:
        if file.stat().st_size > most_megabytes << 20 or not file.is_file():
            raise Blocked(f"{file} is not a regular file of at most {most_megabytes} MB.")
        return decode(file.read_bytes())
    except OSError as error:
        raise Blocked(f"{file} cannot be read: {error.strerror}.") from None


def read_toml(file: Path) -> Table:
    text = read_input(file).text
    try:
        return Table(file, tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        hints = (f" It holds {name}." for mark, name in _PASTED.items() if mark in text)
        raise Blocked(f"{file} is not valid TOML: {error}.{next(hints, '')}") from None


def read_versioned(
    file: Path, key: str, newest: int, most_megabytes: int = _MOST_MEGABYTES
) -> Table | None:
    """A JSON object whose version is under `key`. None if the file is no such thing."""
    try:
        values = json.loads(read_input(file, most_megabytes).text)
    except (ValueError, RecursionError):
        return None
    if not isinstance(values, dict) or key not in values:
        return None
    table = Table(file, values)
    table.check_version(key, newest)
    return table
