"""Find characters that a model reads and a person does not see."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from memclean.text.lazy_regex import lazy_regex

_JOINERS = "\u200c\u200d"
_DIRECTION = "\u061c\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
_OVERRIDES = "\u202d\u202e"
_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
_RUN = lazy_regex(
    "[\x00-\x08\x0b\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u115f\u1160\u180e\u200b\u2060-\u2064"
    f"\u206a-\u206f\u3164\ufeff\uffa0\ufff9-\ufffb\U000e0000-\U000e007f"
    f"{_JOINERS}{_DIRECTION}{_OVERRIDES}{_SELECTORS}]+"
)
_VISIBLE_ASCII = bytes([9, 10, 12, 13, *range(32, 127)])
_RIGHT_TO_LEFT = lazy_regex("[\u0590-\u061b\u061d-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_ONE_MODIFIER = lazy_regex(f"[{_SELECTORS}]?[{_JOINERS}]?")
_FLAG_TAGS = lazy_regex("\ufe0f?[\U000e0061-\U000e007a]{2}[\U000e0030-\U000e007a]{1,4}\U000e007f")
_UNSPACED_SCRIPT = lazy_regex("[\u0e00-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u18af]")
_TAG = lazy_regex("[\U000e0020-\U000e007e]")
_JOINING_SCRIPT = lazy_regex("[\u0600-\u0dff]")
_STEERING = lazy_regex("[\x00-\x9f\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]")
_TYPOGRAPHY = "\xad\u061c\u200e\u200f\ufe0e\ufe0f"
_NEARBY = 200


class HiddenRun(NamedTuple):
    """A run of characters that a person does not see."""

    kind: str
    start: int
    end: int
    can_mislead: bool
    """It can carry a message, reorder a line or break a word. The rest is typography."""


def hidden_runs(text: str) -> Iterator[HiddenRun]:
    """The unseen characters of a text, other than those that emoji or a script need."""
    unusual = text.encode("utf-8", "surrogatepass").translate(None, _VISIBLE_ASCII)
    if not _RUN.search(unusual.decode("utf-8", "surrogatepass")):
        return
    for run in _RUN.finditer(text):
        if not _is_honest(text, *run.span()):
            yield HiddenRun(_kind(run[0]), *run.span(), _can_mislead(text, *run.span()))


def spelled_by_tags(run: str) -> str:
    """The ASCII text that a run of tag characters mirrors."""
    return "".join(chr(ord(tag) - 0xE0000) for tag in _TAG.findall(run))


def _is_honest(text: str, start: int, end: int) -> bool:
    run, before, after = text[start:end], text[start - 1 : start], text[end : end + 1]
    if before == "\U0001f3f4" and _FLAG_TAGS.fullmatch(run):
        return True
    if len(run) > 3:
        return False
    if not run.strip(_DIRECTION + _JOINERS):
        line_before = text[max(0, start - _NEARBY) : start].rpartition("\n")[2]
        line_after = text[end : end + _NEARBY].partition("\n")[0]
        if run.strip(_JOINERS) and _RIGHT_TO_LEFT.search(line_before + line_after):
            return True
    if _ONE_MODIFIER.fullmatch(run):
        # Persian and the scripts of India also join their endings to Latin words.
        return not before.isascii() or after == "\u20e3" or bool(_JOINING_SCRIPT.match(after))
    is_word_break = len(run) == 1 and run in "\u200b\u180e\u115f\u1160"
    return is_word_break and bool(_UNSPACED_SCRIPT.search(before + after))


def _can_mislead(text: str, start: int, end: int) -> bool:
    run, beside = text[start:end], text[start - 1 : start] + text[end : end + 1]
    if len(run) > 2 or _STEERING.search(run):
        return True
    return bool(run.strip(_TYPOGRAPHY)) and beside.isascii() and any(map(str.isalnum, beside))


def _kind(run: str) -> str:
    if _TAG.search(run):
        return "tag character"
    if any(character in _DIRECTION + _OVERRIDES for character in run):
        return "bidi control"
    return "control character" if unicodedata.category(run[0]) == "Cc" else "invisible character"
