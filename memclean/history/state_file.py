"""Save and load the state folder's JSON files, each with a format version and a checksum."""

import json
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from memclean.model.errors import Blocked
from memclean.model.snapshot import digest_of
from memclean.system.atomic import cause_of, write_private
from memclean.system.reading import read_regular

FORMAT = 1
_MOST_BYTES = 128 * 1024 * 1024

T = TypeVar("T")


def save(path: Path, content: dict[str, Any]) -> None:
    envelope = {"format": FORMAT, "checksum": _checksum(content), "content": content}
    write_private(path, _encoded(envelope) + b"\n")


def load(path: Path, build: Callable[[Any], T], advice: str) -> T | None:
    """Load the file, if there is one. `advice` tells the person what to do about a damaged one."""
    try:
        envelope = json.loads(read_regular(path, _MOST_BYTES)[0])
        if envelope["format"] > FORMAT:
            raise Blocked(
                f"{path} has format {envelope['format']}, from a newer memclean; this one reads "
                f"format {FORMAT}. Upgrade memclean."
            )
        if envelope["format"] != FORMAT or envelope["checksum"] != _checksum(envelope["content"]):
            raise ValueError
        return build(envelope["content"])
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise Blocked(f"{path} cannot be read: {cause_of(error)}.") from None
    except (ValueError, TypeError, LookupError, RecursionError):
        raise Blocked(f"{path} is damaged. {advice}") from None


def frozen(fields: dict[str, Any], *times: str) -> dict[str, Any]:
    """Turn a JSON object into a frozen struct's fields: tuples for lists, and `times` parsed."""
    values = {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}
    return values | {name: datetime.fromisoformat(fields[name]) for name in times}


def _encoded(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, default=_plain).encode()


def _plain(value: datetime | Struct) -> object:
    return value.isoformat() if isinstance(value, datetime) else asdict(value)


def _checksum(content: object) -> str | None:
    return digest_of(_encoded(content))
