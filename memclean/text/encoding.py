"""Turn a file's bytes into plain text and back, so that an edit disturbs no other byte."""

import codecs
import re
from collections import Counter
from functools import cached_property
from itertools import repeat

from msgspec import Struct

from memclean.model.errors import Refused
from memclean.text.align import align
from memclean.text.lazy_regex import lazy_regex

# A byte that is not UTF-8 is a lone surrogate in `raw`, and a private-use character in `text`.
# Each byte has its own, so an edit of the text gives it back.
_TO_STAND_IN = {0xDC00 + byte: 0x10FE00 + byte for byte in range(0x80, 0x100)}
_FROM_STAND_IN = {stand_in: surrogate for surrogate, stand_in in _TO_STAND_IN.items()}
STRAY_BYTES = lazy_regex("[\U0010fe80-\U0010feff]+")
"""Matches what stands in a text for bytes that are not UTF-8."""
SHIFTS = lazy_regex(r"\x1b\$[()]?[@A-D]")
"""Matches where an ISO-2022 text goes over to letters that it spells in ASCII bytes."""
_NOT_ASCII = lazy_regex(r"[^\x00-\x7f]")
_LINE_END = lazy_regex("(\r?\n)")
_WIDE = ("utf-16", "utf-32")
_FEWEST_WIDE = 8
_DATA = lazy_regex(r"[A-Za-z0-9+/=_-]{22,}")
_HEX = lazy_regex(r"[0-9a-f]{48,}|[0-9A-F]{48,}")
_ARMOUR = lazy_regex(r"-----(?:BEGIN|END) [A-Z0-9 ]+-----|(?:Version|Comment): .*")
_JSON_PAIR = lazy_regex(r'\s*"[^"]+": \S+')


class Decoded(Struct, frozen=True, dict=True):
    """A file as text. Where its encoding is only guessed, it is read as an agent does: as UTF-8."""

    raw: str
    """Every character as it was stored: line ends intact, stray bytes as surrogates."""
    encoding: str = "utf-8"
    """How `raw` was read: utf-8, or utf-16-le and its kin."""
    bom: bytes = b""
    guess: str | None = None
    """None if the encoding is certain. Else what it may be, or "" if nothing fits."""

    def __repr__(self) -> str:
        """The encoding alone: the text may hold a secret."""
        return f"<Decoded from {self.encoding}>"

    @cached_property
    def text(self) -> str:
        """The text with LF line ends and no byte-order mark."""
        text = self.raw.translate(_TO_STAND_IN) if self.is_uncertain else self.raw
        if "\r" not in text:
            return text
        return text.replace("\r\n" if "\n" in text else "\r", "\n")

    @property
    def is_uncertain(self) -> bool:
        """Whether it is not UTF-8, and no byte-order mark says what it is."""
        return self.guess is not None

    @property
    def is_wide(self) -> bool:
        return self.encoding.startswith(_WIDE)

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
        if self.is_uncertain and beyond_ascii(text) - beyond_ascii(self.text):
            raise Refused("its encoding is not known, so only ASCII can be added; re-encode it")
        raw = self._with_line_ends(text) if "\r" in self.raw else text
        return self.bom + self._encoded(raw.translate(_FROM_STAND_IN) if self.is_uncertain else raw)

    def utf8_with_line_ends(self, text: str) -> bytes:
        """Another text as UTF-8, with CRLF if this file has any."""
        line_end = "\r\n" if "\r\n" in self.raw else "\n"
        return text.replace("\n", line_end).encode("utf-8", "replace")

    def _encoded(self, raw: str) -> bytes:
        try:
            return raw.encode(self.encoding, "strict" if self.is_wide else "surrogateescape")
        except UnicodeEncodeError:
            raise Refused("the new text holds a broken character") from None

    def _with_line_ends(self, text: str) -> str:
        ends, new = [end for _, end in self.raw_lines()], text.split("\n")
        usual_end = Counter(ends[:-1]).most_common(1)[0][0]
        new_ends: list[str] = []
        for block in align(self.text.split("\n"), new):
            kept = ends[block.old.start : block.old.stop][: len(block.new)]
            new_ends += kept + [usual_end] * (len(block.new) - len(kept))
        ended = (line + (end or usual_end) for line, end in zip(new[:-1], new_ends, strict=False))
        return "".join(ended) + new[-1]


def decode(data: bytes) -> Decoded:
    """Read a file's bytes as text. It never fails and never loses a byte."""
    bom = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    raw = data[len(bom) :].decode("utf-8", "surrogateescape")
    is_utf8 = raw.encode("utf-8", "ignore") == data[len(bom) :]
    is_utf8 = is_utf8 and not (data.isascii() and SHIFTS.search(raw))
    if is_utf8 and "\0" not in raw:
        return Decoded(raw, "utf-8", bom)
    # Imported here, since most stores never need it.
    from charset_normalizer import from_bytes

    match = from_bytes(data, preemptive_behaviour=False).best()
    name = codecs.lookup(match.encoding).name if match else ""
    if match and match.bom and name in _WIDE:
        name += "-le" if data.startswith(codecs.BOM_LE) else "-be"
        return Decoded(data.decode(name)[1:], name, "\ufeff".encode(name))
    # Almost any bytes are valid UTF-16, so without a mark they must also read as lines or ASCII.
    wide = str(match) if name.startswith(_WIDE) and "\0" in raw else ""
    if "\n" in wide or (len(wide) >= _FEWEST_WIDE and wide.isascii()):
        return Decoded(data.decode(name), name, guess=name)
    return Decoded(raw, "utf-8", bom, None if is_utf8 else name)


def stray_bytes_in(text: str) -> bytes:
    """The bytes that a match of `STRAY_BYTES` stands for."""
    return text.translate(_FROM_STAND_IN).encode("utf-8", "surrogateescape")


def stand_in_runs(data: bytes) -> int:
    """How many matches of `STRAY_BYTES` were written out as UTF-8."""
    # Of all characters, only those of the last plane have this byte.
    return len(STRAY_BYTES.findall(data.decode(errors="ignore"))) if 0xF4 in data else 0


def for_digest(text: str) -> str:
    """The text with each stray byte as its cp1252 character, which stored decisions rest on."""
    return STRAY_BYTES.sub(lambda run: "".join(map(_in_cp1252, stray_bytes_in(run[0]))), text)


def _in_cp1252(byte: int) -> str:
    return bytes([byte]).decode("cp1252", "ignore") or chr(byte)


def beyond_ascii(text: str) -> Counter[str]:
    """How often the text has each character that is not ASCII."""
    return Counter(_NOT_ASCII.findall(text))


def is_ciphertext(text: str) -> bool:
    """Whether a text has no prose and is mostly base64 or hex: bare, armoured or in JSON."""
    lines = []
    for line in text.split("\n"):
        if _ARMOUR.fullmatch(line := line.strip()):
            continue
        if " " in line and not (text.startswith("{") and not _JSON_PAIR.sub("", line).strip("{}")):
            return False
        lines.append(line)
    data = sum(len(run) for line in lines for run in _DATA.findall(line) if _is_random(run))
    return 2 * data > sum(map(len, lines)) and "://" not in text


def _is_random(run: str) -> bool:
    """Paths and identifiers use the same characters, but are mostly of one case."""
    upper, lower = sum(map(str.isupper, run)), sum(map(str.islower, run))
    return 4 * min(upper, lower) >= upper + lower > 0 or bool(_HEX.fullmatch(run))
