"""Secrets in a cookie header, or in the cookies of a command line."""

import re
from collections.abc import Iterator

from memclean.text.secrets.cues import matches_at
from memclean.text.secrets.proof import proves_key
from memclean.text.secrets.secret import Secret
from memclean.text.secrets.values import is_placeholder, looks_random

_LINES = {
    b"cookie": re.compile(r"\w++[\"'`*]*+[:= ].*+"),
    b" -b ": re.compile(r" -b .*+"),
}
_PAIR = re.compile(r"(?<![\w.-])(?P<name>[\w.-]++)=[\"']?(?P<value>[\w%+/=.:|~!@#$*-]{6,}+)")
_LOGS_IN = re.compile(r"sess|sid$|auth|token|jwt|login|remember", re.IGNORECASE)


def cookie_secrets(text: str, plain: bytes) -> Iterator[Secret]:
    for cue, pattern in _LINES.items():
        for line in matches_at(cue, plain, pattern, text):
            for pair in _PAIR.finditer(text, *line.span()):
                value, logs_in = pair["value"].rstrip(".:*"), bool(_LOGS_IN.search(pair["name"]))
                is_opaque = looks_random(value) or (logs_in and any(map(str.isdigit, value)))
                if is_opaque and not is_placeholder(pair["value"]):
                    start = pair.start("value")
                    is_proved = logs_in and cue == b"cookie" and proves_key(value)
                    yield Secret("session cookie", start, start + len(value), is_proved)
