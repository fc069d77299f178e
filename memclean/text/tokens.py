"""Estimate how many tokens a text costs an agent."""

import math

from memclean.text.encoding import beyond_ascii

_BYTES_PER_TOKEN = 3.3
_MORE_FOR_CJK = 0.4


def estimate_tokens(text: str) -> int:
    """Estimate without a tokenizer, since agents differ in theirs and some are not public.

    It goes by UTF-8 bytes. A Chinese, Japanese or Korean character costs more than its three
    bytes suggest, and counts as 1.3 tokens.
    """
    by_bytes = len(text.encode(errors="replace")) / _BYTES_PER_TOKEN
    cjk = sum(times for character, times in beyond_ascii(text).items() if _is_cjk(character))
    return math.ceil(by_bytes + _MORE_FOR_CJK * cjk)


def _is_cjk(character: str) -> bool:
    return "\u3040" <= character <= "\u9fff" or "\uac00" <= character <= "\ud7af"


def about_tokens(tokens: int) -> str:
    """An estimate in words, as in "~3,400 tokens"."""
    return f"~{tokens:,} token{'' if tokens == 1 else 's'}"
