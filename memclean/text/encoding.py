"""Turn a file's bytes into plain text and back, so that an edit disturbs no other byte."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, repeat

from msgspec import Struct

from memclean.model.cached import cached_property
from memclean.model.errors import Refused
from memclean.text.align import align
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.splice import Splice, in_order

_STRIDE = 4096
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# A byte that is not UTF-8 travels as a lone surrogate, and reads as its cp1252 character.
_STRAY_TO_CHARACTER = {
    0xDC00 + byte: ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte))
    for byte in range(0x80, 0x100)
}
_CHARACTER_TO_STRAY = {character: stray for stray, character in _STRAY_TO_CHARACTER.items()}
_TRUE_NON_ASCII = lazy_pattern("[^\x00-\x7f\udc80-\udcff]")
_LINE_END = lazy_pattern("(\r?\n)")


class Decoded(Struct, frozen=True, dict=True):
    raw: str
    """Every character as it was stored: line ends intact, stray bytes as surrogates."""
    encoding: str = "utf-8"
    """utf-8, utf-16-le and its kin, cp1252, or "mixed" for UTF-8 with stray bytes."""
    bom: bytes = b""

    def __repr__(self) -> str:
        """Without its text, which may hold a secret."""
        return f"<Decoded from {self.encoding}>"

    @cached_property
    def text(self) -> str:
        """What a person reads, with LF line ends and no byte-order mark."""
        text = self.raw
        if self.encoding in ("cp1252", "mixed"):
            text = text.translate(_STRAY_TO_CHARACTER)
        if "\r" not in text:
            return text
        return text.replace("\r\n" if "\n" in text else "\r", "\n")

    @property
    def is_wide(self) -> bool:
        return self.encoding.startswith(("utf-16", "utf-32"))

    @cached_property
    def is_binary(self) -> bool:
        return "\0" in self.raw

    def raw_lines(self) -> list[tuple[str, str]]:
        """Each line of `text` as it was stored, with its line end; the last has none."""
        if "\r" not in self.raw:
            *lines, last = self.raw.split("\n")
            return [*zip(lines, repeat("\n")), (last, "")]
        parts = _LINE_END.split(self.raw) if "\n" in self.raw else re.split("(\r)", self.raw)
        return list(zip(parts[::2], [*parts[1::2], ""], strict=True))

    def respell(self, text: str) -> bytes:
        """`text` in this file's encoding and line ends. Untouched lines keep their bytes."""
        plain = "\r" not in self.raw and self.encoding not in ("cp1252", "mixed")
        return self.bom + self._encoded(text if plain else self._respell_lines(text))

    def with_splices(self, splices: Iterable[Splice]) -> bytes | None:
        """As `respell`, at the cost of a copy. None unless it is UTF-8 with LF to its end."""
        if self._utf8 is None:
            return None
        parts: list[bytes | memoryview] = [self.bom]
        view, at = memoryview(self._utf8), 0
        for start, end, text in in_order(splices):
            parts += view[at : self._byte_at(start)], self._encoded(text)
            at = self._byte_at(end)
        return b"".join([*parts, view[at:]])

    @cached_property
    def _utf8(self) -> bytes | None:
        is_plain = self.encoding == "utf-8" and "\r" not in self.raw and not self.is_binary
        return self.raw.encode() if is_plain and self.raw.endswith("\n") else None

    @cached_property
    def _milestones(self) -> list[int]:
        """The byte offset of every `_STRIDE`th character."""
        starts = range(0, len(self.raw), _STRIDE)
        return [0, *accumulate(len(self.raw[at : at + _STRIDE].encode()) for at in starts)]

    def _byte_at(self, offset: int) -> int:
        nth = min(offset, len(self.raw)) // _STRIDE
        return self._milestones[nth] + len(self.raw[nth * _STRIDE : offset].encode())

    def _encoded(self, raw: str) -> bytes:
        try:
            if self.is_wide:
                return raw.encode(self.encoding, "surrogatepass")
            return raw.encode("utf-8", "surrogateescape")
        except UnicodeEncodeError:
            raise Refused("the new text holds a broken character") from None

    def utf8_with_line_ends(self, text: str) -> bytes:
        """Another text as UTF-8, with CRLF if this file has any."""
        line_end = "\r\n" if "\r\n" in self.raw else "\n"
        return text.replace("\n", line_end).encode("utf-8", "replace")

    def _respell_lines(self, text: str) -> str:
        stored, new = self.raw_lines(), text.split("\n")
        usual_end = Counter(end for _, end in stored[:-1]).most_common(1) or [("\n", 0)]
        lines: list[tuple[str, str]] = []
        for block in align(self.text.split("\n"), new):
            old = stored[block.old.start : block.old.stop]
            if block.same:
                lines += old
                continue
            spelling = self._spelling("".join(line for line, _ in old))
            for position, at in enumerate(block.new):
                line = new[at].translate(spelling)
                if self.encoding == "cp1252" and (foreign := _TRUE_NON_ASCII.search(line)):
                    raise Refused(f"cp1252 cannot hold {foreign[0]!r}; re-encode the file first")
                lines.append((line, old[position][1] if position < len(old) else ""))
        return "".join(line + (end or usual_end[0][0]) for line, end in lines[:-1]) + lines[-1][0]

    def _spelling(self, replaced: str) -> dict[int, int]:
        """Which characters of a changed line are written as single cp1252 bytes."""
        if self.encoding == "cp1252":
            return _CHARACTER_TO_STRAY
        strays = set(map(ord, replaced)) if self.encoding == "mixed" else set()
        return {char: stray for char, stray in _CHARACTER_TO_STRAY.items() if stray in strays}


def decode(data: bytes) -> Decoded:
    """Never fails and never loses a byte."""
    if wide := _decode_wide(data):
        return wide
    bom = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    try:
        return Decoded(data[len(bom) :].decode("utf-8"), "utf-8", bom)
    except UnicodeDecodeError:
        raw = data[len(bom) :].decode("utf-8", "surrogateescape")
        return Decoded(raw, "mixed" if bom or _TRUE_NON_ASCII.search(raw) else "cp1252", bom)


def _decode_wide(data: bytes) -> Decoded | None:
    if b"\0" not in data[:4096] and data[:2] not in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return None
    marked = [(bom, encoding) for bom, encoding in _WIDE_MARKS if data.startswith(bom)]
    for bom, encoding in marked or _unmarked_utf16(data[:4096]):
        try:
            return Decoded(data[len(bom) :].decode(encoding, "surrogatepass"), encoding, bom)
        except UnicodeDecodeError:
            continue
    return None


def _unmarked_utf16(start: bytes) -> list[tuple[bytes, str]]:
    """Markdown is largely ASCII, so in UTF-16 every other byte tends to be zero."""
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) * 8 < len(start) or min(even, odd) * 8 > max(even, odd):
        return []
    return [(b"", "utf-16-le" if odd > even else "utf-16-be")]
