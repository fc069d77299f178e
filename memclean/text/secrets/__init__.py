"""Find and mask credentials."""

import re
from collections.abc import Iterator

from memclean.text.lazy_regex import lazy_regex
from memclean.text.secrets.labelled import labelled_secrets
from memclean.text.secrets.proof import is_doubted, is_published
from memclean.text.secrets.secret import MASK, Secret, folded
from memclean.text.secrets.syntaxes import cookie_secrets, secrets_by_syntax
from memclean.text.secrets.vendors import vendor_tokens
from memclean.text.splice import Splice, spliced

__all__ = ["MASK", "Secret", "find_secrets", "masked"]

# Each value costs a pass over the text, so only this many are sought a second time.
_MOST_SOUGHT_AGAIN = 300
_SHORTEST_SOUGHT_AGAIN = 6
_ENDS_NOTE_NAME = lazy_regex(r"[\w/-]{0,200}+(?:\.md\b|\]\])")


def find_secrets(text: str) -> list[Secret]:
    """The secrets of a text, in order and apart. A value found once is found everywhere."""
    plain = folded(text)
    tokens = list(vendor_tokens(text, plain))
    others = [
        *secrets_by_syntax(text, plain),
        *labelled_secrets(text, plain),
        *cookie_secrets(text, plain),
    ]
    if not tokens and not others:
        return []
    # Whether a vendor's token is proved depends on its format, whatever label it stands under.
    by_format = {token.start for token in tokens}
    others = [
        other._replace(is_proved=False)
        if other.is_proved and (other.start in by_format or is_doubted(text, other))
        else other
        for other in others
    ]
    return [
        secret._replace(is_proved=False)
        if is_published(text[secret.start : secret.end])
        else secret
        for secret in _merged([*tokens, *others, *_repeats(text, [*others, *tokens])])
    ]


def masked(text: str, secrets: list[Secret] | None = None) -> str:
    """Character for character, so that offsets and line numbers still hold."""
    secrets = find_secrets(text) if secrets is None else secrets
    if not secrets:
        return text
    masks = (Splice(s.start, s.end, re.sub(".", MASK, text[s.start : s.end])) for s in secrets)
    return spliced(text, masks)


def _repeats(text: str, secrets: list[Secret]) -> Iterator[Secret]:
    kinds = {text[start:end]: kind for kind, start, end, _ in secrets}
    values = [value for value in kinds if len(value) >= _SHORTEST_SOUGHT_AGAIN]
    for value in values[:_MOST_SOUGHT_AGAIN]:
        at = 0
        while (start := text.find(value, at)) >= 0:
            at = start + len(value)
            # A password such as `backend` must not mask, and so break, a link to backend.md.
            if not (value.isalpha() and _ENDS_NOTE_NAME.match(text, at)):
                yield Secret(kinds[value], start, at)


def _merged(secrets: list[Secret]) -> list[Secret]:
    """The secrets in order, with those that overlap joined.

    Of two that start together, the one listed first names the kind.
    """
    merged: list[Secret] = []
    for secret in sorted(secrets, key=lambda secret: secret.start):
        if not merged or secret.start >= merged[-1].end:
            merged.append(secret)
        else:
            last = merged[-1]
            is_proved = last.is_proved or secret.is_proved
            merged[-1] = last._replace(end=max(last.end, secret.end), is_proved=is_proved)
    return merged
