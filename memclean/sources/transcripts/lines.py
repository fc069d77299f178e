"""Stream the lines of a JSONL file, however it was saved, in bounded memory."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from msgspec.json import Decoder

from memclean.sources.small_files import json_object
from memclean.text.encoding import decode

LONGEST_LINE = 16 * 1024 * 1024
_STREAM_BUFFER = 256 * 1024
_PEEK_BUFFER = 4 * 1024

Record = dict[str, Any]
_parse = Decoder(Record).decode


def record_in(line: bytes) -> Record:
    """Parse a line of JSON. Empty if it is broken."""
    # The quick parser is the stricter one: it refuses half an emoji, for one.
    with suppress(ValueError, RecursionError):
        return _parse(line)
    return json_object(decode(line).text)


class JsonLines:
    """The lines of a JSONL file.

    Moves forward only. A UTF-16 file's lines and offsets are those of its UTF-8 form.
    """

    def __init__(self, file: io.BufferedReader) -> None:
        self.position = 0
        """Where the next line starts."""
        self.too_long = 0
        self._file = file
        start = decode(file.peek()[:64])
        self._wide = None
        if start.is_wide:
            self._wide = io.TextIOWrapper(file, start.encoding, "replace", newline="\n")

    def __iter__(self) -> Iterator[bytes]:
        read = self._read_wide if self._wide else self._file.readline
        while line := read(LONGEST_LINE):
            size = len(line)
            self.position += size
            if size < LONGEST_LINE:
                yield line
                continue
            self.too_long += 1
            while not line.endswith(b"\n") and (line := read(_STREAM_BUFFER)):
                self.position += len(line)

    def skip_to(self, offset: int) -> None:
        if self._wide is None:
            self.position = self._file.seek(offset)
        while self.position < offset and (line := self._read_wide(LONGEST_LINE)):
            self.position += len(line)

    def record_at(self, offset: int) -> Record:
        self.skip_to(offset)
        return record_in(next(iter(self), b""))

    def _read_wide(self, most: int) -> bytes:
        return self._wide.readline(most).encode() if self._wide else b""


@contextmanager
def open_lines(path: str | Path, streaming: bool = False) -> Iterator[JsonLines]:
    """Open a JSONL file. Raises `OSError` for anything but a regular file, such as a FIFO."""
    if not stat.S_ISREG(os.stat(path).st_mode):
        raise OSError("not a regular file")
    with open(path, "rb", _STREAM_BUFFER if streaming else _PEEK_BUFFER) as file:
        yield JsonLines(cast(io.BufferedReader, file))
