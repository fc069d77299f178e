"""Bring typed and written English into one form."""

import re

from memclean.language.requests.synonyms import topic_terms
from memclean.language.terms import Terms
from memclean.text.lazy_regex import lazy_regex

_LONGEST_SENTENCE = 600
_QUOTED = lazy_regex(
    r'"(?:[^"\s]++ ){2}[^"]{0,600}+"|“(?:[^”\s]++ ){2}[^”]{0,600}+”|[「『][^」』]{6,600}+[」』]'
    r"|(?<!\w)['‘](?:\S{1,40}+ ){2}[^\n]{0,300}?['’](?!\w)|`(?:[^`\s]++ ){4}[^`\n]{0,300}+`"
)
ELLIPSIS = "[…]"
_MARKUP = lazy_regex(r"\[\[[^\]]{0,200}\]\]|\]\([^)]{0,300}\)|\([^()]{0,200}\)|[*`\"“”]")
# `any` in backticks is a name, not the little word.
_LITTLE_NAME = lazy_regex(r"`([a-z]{2,6})`|\b(any)(?= types?\b)")
_SPELLINGS = {
    **{f"{verb}n{mark}t": f"{verb} not" for mark in ("'", "") for verb in
       ("do", "does", "did", "is", "are", "was", "should", "must", "have", "has", "would")},
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not",
    "let's": "let us", "lets": "let us", "it's": "it is", "its": "it is", "that's": "that is",
    "thats": "that is", "there's": "there is", "im": "i am", "ive": "i have", "id": "i would",
    "whole": "full", "entire": "full", "up to date": "updated", "on your own": "without asking",
    "u": "you", "pls": "please", "plz": "please", "w/o": "without", "gonna": "going to",
    "fwd": "forward", "wanna": "want to", "ur": "your", "thru": "through",
    "'m": " am", "'re": " are", "'ve": " have", "'d": " would", "'ll": " will",
}  # fmt: skip
_CONTRACTION = lazy_regex(
    r"'(?:m|re|ve|d|ll)\b|\b(?:" + "|".join(w for w in _SPELLINGS if w[0] != "'") + r")\b"
)


def quick_terms(text: str) -> Terms:
    """The terms that a text's stances may have, found without parsing it."""
    return topic_terms(_with_names(text))


def unquoted(text: str) -> str:
    """The text without what it quotes. One or two quoted words are only a name, and stay."""
    return _QUOTED.sub(ELLIPSIS, text)


def spelled_out(sentence: str) -> str:
    """A sentence in lower case, without markup, and with contractions spelled out."""
    text = sentence[:_LONGEST_SENTENCE].lower().replace("’", "'")
    text = _MARKUP.sub("", _with_names(text))
    return _CONTRACTION.sub(lambda word: _SPELLINGS[word[0]], text).strip(" .!?")


def _with_names(text: str) -> str:
    return _LITTLE_NAME.sub(_as_name, text)


def _as_name(found: re.Match[str]) -> str:
    name = found[1] or found[2]
    return name if topic_terms(name) else f"{name}0"
