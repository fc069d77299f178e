"""Find and mask credentials."""

import re
from typing import NamedTuple

from memclean.text.splice import Splice, spliced

MASK = "•"
_TOKEN = re.compile(r"\b(?:sk-[\w-]{20,200}|ghp_\w{36,200}|AKIA[A-Z0-9]{16})")


class Secret(NamedTuple):
    kind: str
    start: int
    end: int


def find_secrets(text: str) -> list[Secret]:
    """In order, and never overlapping."""
    return [Secret("API token", *match.span()) for match in _TOKEN.finditer(text)]


def masked(text: str, secrets: list[Secret] | None = None) -> str:
    """Character for character, so that offsets and line numbers still hold."""
    secrets = find_secrets(text) if secrets is None else secrets
    if not secrets:
        return text
    masks = (Splice(s.start, s.end, re.sub(".", MASK, text[s.start : s.end])) for s in secrets)
    return spliced(text, masks)
