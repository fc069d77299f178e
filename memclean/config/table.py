"""Read memclean's own TOML and JSON files, naming the file and the key of whatever is wrong."""

import json
import re
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from memclean.model.errors import Blocked
from memclean.text.encoding import Decoded, decode

T = TypeVar("T")

_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}
_MOST_MEGABYTES = 16
# What copying from a web page brings along, and the parser's message does not name.
_PASTED = {"\xa0": "a no-break space", "“": "curly quotes", "```": "a Markdown fence"}


class Table(Struct, frozen=True):
    """A parsed TOML or JSON table, whose readers raise `Blocked` for a wrong value."""

    file: Path
    values: dict[str, Any]
    prefix: str = ""

    def wrong(self, key: str, complaint: str) -> Blocked:
        return Blocked(f"{self.file}: `{self.prefix}{key}` {complaint}.")

    def allow(self, *keys: str) -> None:
        for key in self.values:
            if key not in keys:
                close = get_close_matches(key.lower(), keys, 1)
                hint = f"did you mean `{close[0]}`?" if close else f"known: {', '.join(keys)}"
                raise self.wrong(key, f"is not a known key ({hint})")

    def check_version(self, key: str, newest: int) -> None:
        if (self.positive(key) or newest) > newest:
            raise self.wrong(key, f"is newer than this memclean reads ({newest}); upgrade memclean")

    def get(self, key: str, kind: type[T]) -> T | None:
        value = self.values.get(key)
        if value is not None and type(value) is not kind:
            raise self.wrong(key, f"must be {_KINDS[kind]}")
        return value

    def required(self, key: str, kind: type[T]) -> T:
        if (value := self.get(key, kind)) is None:
            raise self.wrong(key, "is missing")
        return value

    def positive(self, key: str) -> int | None:
        quoted = isinstance(text := self.values.get(key), str) and re.fullmatch("[0-9]{1,9}", text)
        value = int(quoted[0]) if quoted else self.get(key, int)
        if value is not None and value < 1:
            raise self.wrong(key, "must be 1 or more")
        return value

    def choice(self, key: str, *choices: str) -> str | None:
        if (value := self.get(key, str)) is not None and value.lower() not in choices:
            raise self.wrong(key, f"must be one of {', '.join(choices)}")
        return value and value.lower()

    def day(self, key: str) -> date | None:
        try:
            return date.fromisoformat(str(self.values[key])[:10]) if key in self.values else None
        except ValueError:
            raise self.wrong(key, f"is {self.values[key]}; write it as 2027-03-20") from None

    def each(self, key: str, kind: type[T]) -> list[T]:
        values: list[T] = self.get(key, list) or []
        if any(type(value) is not kind for value in values):
            raise self.wrong(key, f"must be a list, each item {_KINDS[kind]}")
        return values

    def table(self, key: str) -> "Table":
        return Table(self.file, self.get(key, dict) or {}, f"{self.prefix}{key}.")

    def tables(self, key: str) -> list["Table"]:
        return [Table(self.file, item, f"{self.prefix}{key}.") for item in self.each(key, dict)]


def read_input(file: Path, most_megabytes: int = _MOST_MEGABYTES) -> Decoded:
    """Read a regular file in any encoding. Raises `Blocked` with the cause."""
    try:
        if file.stat().st_size > most_megabytes << 20 or not file.is_file():
            raise Blocked(f"{file} is not a regular file of at most {most_megabytes} MB.")
        return decode(file.read_bytes())
    except OSError as error:
        raise Blocked(f"{file} cannot be read: {error.strerror}.") from None


def read_toml(file: Path) -> Table:
    import tomllib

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
