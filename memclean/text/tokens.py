"""Estimate how many tokens a text costs an agent."""

import math

_BYTES_PER_TOKEN = 3.3


def estimate_tokens(text: str) -> int:
    """An estimate that needs no tokenizer: agents differ in theirs, and some are not public.

    It goes by UTF-8 bytes, so a Chinese character counts three times as much as a Latin letter,
    which is close to what tokenizers make of them.
    """
    return math.ceil(len(text.encode(errors="replace")) / _BYTES_PER_TOKEN)


def about_tokens(tokens: int) -> str:
    """An estimate in words, as in "~3,400 tokens"."""
    return f"~{tokens:,} token{'' if tokens == 1 else 's'}"
