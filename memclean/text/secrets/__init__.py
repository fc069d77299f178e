"""Find and mask credentials."""

import re
from collections.abc import Iterator

from memclean.text.needles import narrow
from memclean.text.secrets.labelled import labelled_secrets
from memclean.text.secrets.secret import MASK, Secret
from memclean.text.secrets.syntaxes import secrets_by_syntax
from memclean.text.secrets.vendors import vendor_tokens
from memclean.text.splice import Splice, spliced

__all__ = ["MASK", "Secret", "find_secrets", "masked"]

# Each value costs a pass over the text, so only this many are sought a second time.
_MOST_SOUGHT_AGAIN = 300
_SHORTEST_SOUGHT_AGAIN = 6


def find_secrets(text: str) -> list[Secret]:
    """In order, and never overlapping. A value that is found once is found everywhere."""
    plain = narrow(text).lower()
    tokens = list(vendor_tokens(text, plain))
    others = [*secrets_by_syntax(text, plain), *labelled_secrets(text, plain)]
    if not tokens and not others:
        return []
    return _merged([*tokens, *others, *_repeats(text, [*others, *tokens])])


def masked(text: str, secrets: list[Secret] | None = None) -> str:
    """Character for character, so that offsets and line numbers still hold."""
    secrets = find_secrets(text) if secrets is None else secrets
    if not secrets:
        return text
    masks = (Splice(s.start, s.end, re.sub(".", MASK, text[s.start : s.end])) for s in secrets)
    return spliced(text, masks)


def _repeats(text: str, secrets: list[Secret]) -> Iterator[Secret]:
    kinds = {text[start:end]: kind for kind, start, end in secrets}
    values = [value for value in kinds if len(value) >= _SHORTEST_SOUGHT_AGAIN]
    for value in values[:_MOST_SOUGHT_AGAIN]:
        at = 0
        while (start := text.find(value, at)) >= 0:
            at = start + len(value)
            yield Secret(kinds[value], start, at)


def _merged(secrets: list[Secret]) -> list[Secret]:
    """Of two that start together, the one listed first names the kind."""
    merged: list[Secret] = []
    for secret in sorted(secrets, key=lambda secret: secret.start):
        if not merged or secret.start >= merged[-1].end:
            merged.append(secret)
        elif secret.end > merged[-1].end:
            merged[-1] = merged[-1]._replace(end=secret.end)
    return merged
