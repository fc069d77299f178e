"""Write a report as JSON without holding it twice. A large store's is some 30 MB."""

import json
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

Json = dict[str, Any]

_PIECES_A_CHUNK = 4096


class Packed:
    """A long string, compressed until it is written."""

    __slots__ = ("_data",)

    def __init__(self, text: str) -> None:
        self._data = zlib.compress(text.encode("utf-8", "surrogatepass"), 1)

    def __str__(self) -> str:
        return zlib.decompress(self._data).decode("utf-8", "surrogatepass")


def json_chunks(value: Json) -> Iterator[str]:
    """ASCII only, so that no escape code or bidi control reaches a terminal raw."""
    pieces = json.JSONEncoder(indent=1, default=Packed.__str__).iterencode(value)
    while chunk := "".join(islice(pieces, _PIECES_A_CHUNK)):
        yield chunk
    yield "\n"


def dumped(value: Json) -> str:
    return "".join(json_chunks(value)).removesuffix("\n")
