"""Tell a credential that is proved from a value that is only masked to be safe."""

import base64
import re
from itertools import groupby

from memclean.text.lazy_regex import lazy_regex
from memclean.text.secrets.secret import Secret
from memclean.text.secrets.values import CAMEL_CASE, UUID

_SHORTEST_KEY = 16
_SHORTEST_PASSWORD = 8
_REACH = 200
_STOCK_WORD = lazy_regex(
    "passw|pwd|secret|test|admin|root|guest|user|demo|local|dev|temp|change|default|strong|secure"
    "|postgres|mysql|mongo|redis|minio|qwert|letmein|welcome|hunter|foobar|^pass|pass$"
)
_LOOKALIKES = str.maketrans("@43!10$5", "aaeiioss")
_COUNTING = lazy_regex("12345|abcde|deadbeef")
_REPEATED = lazy_regex(r"(.)\1{6}|(.{3,8})\2\2")
_WORD_AND_NUMBER = lazy_regex(r"[A-Za-z][a-z]{3,}+\d{2,}+")
_CAPITALISED = lazy_regex(r"(?:[A-Z]|\A[a-z])[a-z]{2,}+")
_PASSWORD_CHARACTERS = lazy_regex(r"[\w!@#$%^&*+?~.-]++")
# The fixed keys of local emulators: Azurite, Cosmos DB, Hardhat and Anvil, and Supabase.
_PUBLISHED = lazy_regex(r"Eby8vdM02xNO|C2y6yDjf5/R|ac0974bec39a|59c6995e998f|_N7UND0UgjKTV")


def _any_word(words: str) -> re.Pattern[str]:
    return lazy_regex(rf"(?<![a-z])(?:{words})(?![a-z])", re.IGNORECASE)


_MADE_UP = _any_word(r"examples?(?!\.\w)|e\.g|sample|fake|dummy|mock|fixtures?|placeholder")
_PUBLIC = _any_word("public|publishable|anon|hash|checksum|digest|fingerprint|address|id")
_LOCAL = _any_word(r"default|local\w*|127\.0\.0\.1|dev|development|tests?|demo|seed\w*|docker")


def is_generated(value: str) -> bool:
    """Digits and letters of both cases follow each other in no order that a person would choose."""
    characters = re.sub("[^A-Za-z0-9]", "", value[:_REACH])
    runs = sum(1 for _ in groupby(characters, lambda c: (c.isdigit(), c.isupper())))
    is_jumbled = runs >= max(5, len(characters) / 4) and not CAMEL_CASE.fullmatch(characters)
    return is_jumbled and not is_typed_in(value)


def is_typed_in(value: str) -> bool:
    """Whether a key counts up or repeats itself, as those made up for examples do."""
    value = value[:_REACH].lower()
    digits, letters = re.sub(r"\D", "", value), re.sub("[^a-z]", "", value)
    return bool(_COUNTING.search(f"{digits} {letters}") or _REPEATED.search(value))


def proves_key(value: str) -> bool:
    """Whether a value can only be a key. A UUID is more often the id of one."""
    longest = max(map(len, re.split(r"[^A-Za-z0-9+/]", value)))
    is_whole = longest >= _SHORTEST_KEY and "..." not in value and "…" not in value
    return is_whole and is_generated(value) and not UUID.search(value)


def proves_password(value: str, is_assigned: bool) -> bool:
    """Generated, or composed as only passwords are. A word and a number has to be assigned."""
    if _is_identifier(value):
        return False
    if proves_key(value):
        return is_assigned or value != value.lower()
    is_stock = any(_STOCK_WORD.search(v) for v in _readings(value)) or "123" in value
    if is_stock or len(value) < _SHORTEST_PASSWORD or not _PASSWORD_CHARACTERS.fullmatch(value):
        return False
    if all(re.search(needed, value) for needed in ("[a-z]", "[A-Z]", r"\d", "[!#$%^&*]")):
        return True
    is_one_word = not re.search("[-_.]", value)
    is_chosen = is_generated(value) or bool(_WORD_AND_NUMBER.fullmatch(value.rstrip("!")))
    return is_assigned and is_one_word and is_chosen


def _is_identifier(value: str) -> bool:
    """Mostly capitalised words, as in Argon2idHasher. A year is a password's habit."""
    words = [word for word in _CAPITALISED.findall(value) if re.search("[aeiouy]", word.lower())]
    is_worded = len(words) > 1 and 2 * sum(map(len, words)) > len(value)
    return is_worded and value.isalnum() and not re.search(r"\d{4}", value)


def is_doubted(text: str, secret: Secret) -> bool:
    """Whether its line cuts a value short, or calls it an example, public or a local default."""
    value = text[secret.start : secret.end]
    before = text[max(0, secret.start - _REACH) : secret.start].rpartition("\n")[2]
    after = text[secret.end : secret.end + _REACH].partition("\n")[0]
    line = f"{before} {after}"
    if _MADE_UP.search(line) or after.startswith(("...", "…")):
        return True
    if secret.kind.startswith("password"):
        return not is_generated(value) and bool(_LOCAL.search(line))
    return bool(_PUBLIC.search(before[-40:]))


def is_published(value: str) -> bool:
    return bool(_PUBLISHED.search(value))


def from_base64(value: str) -> str:
    """Decode base64 in either alphabet, with or without padding, and even if it is cut short."""
    bare = value.replace("=", "")
    return base64.urlsafe_b64decode(bare[: len(bare) - (len(bare) % 4 == 1)] + "==").decode(
        "latin-1"
    )


def _readings(value: str) -> tuple[str, str]:
    return value.lower(), value.lower().translate(_LOOKALIKES)
