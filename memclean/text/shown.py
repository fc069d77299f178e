"""The last step before any text reaches a person."""

import re
from collections.abc import Iterable
from pathlib import PurePath
from traceback import extract_tb

from memclean.text.lazy_regex import lazy_regex
from memclean.text.secrets import MASK, Secret, find_secrets, masked
from memclean.text.secrets.values import looks_random
from memclean.text.visible import visible

_START = 6
# A password such as `postgres` is also a word, which must stay readable everywhere else.
_WORDS = lazy_regex(r"[A-Z]?[a-z]*+(?:[-_. ][a-z]++)*+")

_remembered: dict[str, frozenset[str]] = {}
"""The values of the secrets that this process has met, by their first characters."""


def shown(line: str) -> str:
    """A line as a person may see it: literal, and without a secret."""
    return visible(concealed(line))


def concealed(text: str) -> str:
    """The text with its secrets masked, also one that never was part of a document."""
    return without_echoes(masked(text))


def masked_and_remembered(text: str) -> str:
    """Mask a text's secrets, and remember them: a note may repeat one with no label."""
    secrets = find_secrets(text)
    remember_secrets(text[secret.start : secret.end] for secret in secrets)
    return masked(text, secrets)


def remember_secrets(values: Iterable[str]) -> None:
    """Have these values masked wherever they turn up, even without their label."""
    for value in values:
        # A value that is masked even on its own, such as a vendor's token, needs no help.
        if len(value) >= _START and not _WORDS.fullmatch(value) and masked(value) == value:
            _remember(value)


def remember_secrets_in_name(name: str, secrets: Iterable[Secret]) -> None:
    """Remember the secrets in a file's name, in each spelling that a title may give them."""
    for secret in secrets:
        for part in filter(looks_random, re.split("[-_. ]", name[secret.start : secret.end])):
            for spelling in (part, part.lower(), part.capitalize(), part.title()):
                _remember(spelling)


def _remember(value: str) -> None:
    # Replaced and not changed, because another thread may be drawing.
    _remembered[value[:_START]] = _remembered.get(value[:_START], frozenset()) | {value}


def without_echoes(text: str) -> str:
    """Masks remembered values character for character, also where a quote cuts one short."""
    for start in _starts_in(text) if _remembered else ():
        at = text.find(start)
        while at >= 0:
            if length := max(_echo_length(text, at, value) for value in _remembered[start]):
                text = text[:at] + MASK * length + text[at + length :]
            at = text.find(start, at + 1)
    return text


def _starts_in(text: str) -> list[str]:
    return sorted({text[at : at + _START] for at in range(len(text))} & _remembered.keys())


def _echo_length(text: str, at: int, value: str) -> int:
    if text.startswith(value, at):
        return len(value)
    rest = text[at : at + len(value)].partition("…")[0]
    return len(rest) if value.startswith(rest) and not _WORDS.fullmatch(rest) else 0


def crash_message(error: BaseException) -> str:
    """Describe an unexpected error without any of the data that it may carry."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    frames = [frame for frame in extract_tb(error.__traceback__) if "memclean" in frame.filename]
    trail = " < ".join(f"{PurePath(f.filename).name}:{f.lineno}" for f in frames[:-4:-1])
    return (
        f"memclean hit a bug ({type(error).__name__} at {trail or 'an unknown place'}). "
        "Its message is withheld, because it may quote a secret."
    )
