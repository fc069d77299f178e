"""Secrets that only their label tells from a number or a word: PINs, codes and seeds."""

import re
from collections.abc import Iterator

from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET
from memclean.text.secrets.secret import Secret
from memclean.text.secrets.values import could_be_passphrase, is_placeholder

CODE, SEED = "PIN or code", "seed"


def _after(firsts: str, word: str) -> bytes:
    """A pattern that holds just past `word`, if one of `firsts` stands before it."""
    behind = "|".join(f"(?<={first}[_ -]{word})" for first in firsts.split())
    return f"(?:{behind})".encode()


_OPENS = "access alarm backup door gate lock recovery safe security unlock verification one-time"
_OF_A_FACTOR = rb"(?:[_ -]?(?:seed|(?:setup[_ -])?key|codes?))?"
# A word in lower case, and what has to be around it.
CODE_LABELS = (
    (CODE, b"pin", rb"(?<![a-z]pin)(?:[_ -]?(?:code|number))?s?"),
    (CODE, b"code", _after(_OPENS, "code") + b"s?"),
    (CODE, b"puk", rb"(?<![a-z]puk)"),
    (CODE, b"cv", rb"(?<![a-z]cv)[cv]2?"),
    (SEED, b"otp", rb"(?<![a-gi-su-z]otp)" + _OF_A_FACTOR),
    (SEED, b"2fa", _OF_A_FACTOR),
    (SEED, b"mfa", _OF_A_FACTOR),
    (SEED, b"phrase", _after("seed recovery", "phrase")),
    (SEED, b"mnemonic", b""),
)

_GROUP = r"(?=[a-z]*\d)[a-z\d]{4,6}+"
_VALUE = lazy_regex(
    r"[*`\"'“‘]{0,3}+(?:"
    # Base32, as an authenticator shows it: whole, or in fours.
    r"(?P<base32>[A-Z2-7]{16,128}+|(?:[A-Z2-7]{4}[ -]){3,15}[A-Z2-7]{4}"
    r"|(?=[a-z ]{0,30}[2-7])(?:[a-z2-7]{16,128}+|(?:[a-z2-7]{4} ){3,15}[a-z2-7]{4}))"
    r"|(?P<words>(?:[a-z]{3,8}+ ){11,23}[a-z]{3,8}+)"
    r"|(?P<digits>\d{3,5}+(?:[ -]\d{3,5}+){1,3}+|\d{3,20}+)"
    rf"|(?P<groups>{_GROUP}(?:-[a-z\d]{{4,6}}+){{1,3}}+)"
    # Not the start of a date, a version, a path or an amount.
    r")(?![\w%]|[-./:]\w|,\d{3}\b|\+? ?(?i:bit|byte|char|digit|round|iteration|token|time|line|item"
    r"|request|user|ms\b|sec|min|hour|day|[kmg]i?b\b))[*`\"'”’]{0,3}+"
)
_LINK = lazy_regex(
    r"[\"'*`\]]{0,3}+(?: ?\([^()\n]{1,40}+\)\**+)?(?:"
    r"(?: (?:for|of|on|to) [^\n:=|.,;]{1,60}?)?"
    r"(?:[ \t]*+(?::=|=>|->|[:=：|—–→]|(?<= )-(?= ))\**+"
    r"|\s(?:(?:was|is|has been) )?(?:changed|reset|set) to|\s(?:is|are|was)(?: now| still)?:?)"
    r"[ \t]*+|(?P<space> ))"
)
_TO_NEXT_VALUE = lazy_regex(rf" ?[,;/] ?| and | |[ \t]*+\n[ \t>]*+(?:{BULLET.pattern})?")
_TO_FIRST_VALUE = lazy_regex(rf"[ \t>]*+(?:{BULLET.pattern})?")
# What else is pinned, or has pins.
_OTHER_PIN = lazy_regex(rb"(?:version|commit|build|revision|sha|tag|dependency|gpio|port)[_ -]\Z")
_MOST_VALUES = 20


def codes_after(kind: str, text: str, plain: bytes, label: tuple[int, int]) -> Iterator[Secret]:
    """The codes that follow a label on its line."""
    start, end = label
    if not (link := _LINK.match(text, end)) or _OTHER_PIN.search(plain, max(0, start - 12), start):
        return
    # With only a space between, "pin" is a verb and "secret 4821" names a ticket.
    is_loose = kind not in (CODE, SEED) or text[start:end].lower() == "pin"
    if not (link["space"] and is_loose and not text[start:end].isupper()):
        yield from codes_at(kind, text, link.end(), text[start:end])


def codes_at(kind: str, text: str, at: int, label: str = "") -> Iterator[Secret]:
    """The codes that start here: a list of them, if the label is a plural. None is proved."""
    label = label.lower()
    gap = _TO_FIRST_VALUE.match(text, at)
    for _ in range(_MOST_VALUES if label.endswith("s") else 1):
        if not gap or not (value := _VALUE.match(text, gap.end())):
            return
        if not (form := value.lastgroup) or not _is_code(kind, label, value):
            return
        yield Secret(CODE if form in ("digits", "groups") else SEED, *value.span(form))
        gap = _TO_NEXT_VALUE.match(text, value.end())


def _is_code(kind: str, label: str, value: re.Match[str]) -> bool:
    if digits := value["digits"]:
        return len(digits) > 3 or label.startswith("cv")
    if words := value["words"]:
        return kind == SEED and could_be_passphrase(words)
    if value["groups"]:
        return "code" in label
    return (kind == SEED or "secret" in label) and not is_placeholder(value["base32"])
