"""Read frontmatter as a YAML parser does. Nothing here writes it."""

from collections.abc import Iterable
from typing import Any

from memclean.text.lazy_pattern import lazy_pattern

MOST_CHARACTERS = 65_536
MOST_ALIASES = 20
MOST_DEPTH = 20

_UNUSUAL = r"\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff"
_WORDS = rf"[^\W_](?:[^{_UNUSUAL}:#]++|:(?=[^ \n])|(?<! )#)*+"
# YAML builds dates and numbers, and fails on a 30th of February or on thousands of digits.
_NO_NUMBER = r"(?!\d{4}-\d\d?-\d|0[bx]_|[\d_:]{60})"
_SAFE_TIME = (
    r"[12][0-9]{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])"
    r"(?:T(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\.[0-9]{1,6})?Z)?"
)
_QUOTED = rf'"(?:[^{_UNUSUAL}"\\]++|\\["\\])*+"'
_PAIR = rf"[A-Za-z_][\w-]{{0,60}}+: ++(?:{_NO_NUMBER}{_WORDS}|{_SAFE_TIME}|{_QUOTED})\n"
_PLAIN = lazy_pattern(rf"(?:{_PAIR}|metadata: *+\n(?:  {_PAIR})++)*+")


class BadYaml(Exception):
    """Worded by us alone: a parser's own message may quote a secret."""

    def __init__(self, reason: str, offset: int = 0, is_limit: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        """Completes "The frontmatter …"."""
        self.offset = offset
        self.is_limit = is_limit


def is_plain(block: str) -> bool:
    """Whether it is so simple that a parser is sure to accept it and to cut no value."""
    return len(block) <= MOST_CHARACTERS and bool(_PLAIN.fullmatch(block))


def load(block: str) -> dict[Any, Any]:
    """The values of the YAML between two fences. Raises `BadYaml`, and nothing else."""
    if len(block) > MOST_CHARACTERS:
        raise BadYaml(f"is over the limit of {MOST_CHARACTERS:,} characters", is_limit=True)
    import frontmatter
    import yaml

    try:
        _check_shape(yaml.parse(block, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
        values, _ = frontmatter.parse(f"---\n{block}\n---\n")
    except BadYaml:
        raise
    except Exception as error:
        mark = getattr(error, "problem_mark", None)
        raise BadYaml("is not valid YAML", mark.index if mark else 0) from None
    return values


def _check_shape(events: Iterable[Any]) -> None:
    """Runs before any value is built, so that a bomb is refused instead of expanded."""
    import yaml

    aliases = depth = 0
    for event in events:
        at = event.start_mark.index
        is_root = not depth and isinstance(event, yaml.NodeEvent)
        if is_root and not isinstance(event, yaml.MappingStartEvent):
            raise BadYaml("is not made of key: value lines", at)
        aliases += isinstance(event, yaml.AliasEvent)
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if aliases > MOST_ALIASES:
            raise BadYaml(f"is over the limit of {MOST_ALIASES} aliases", at, is_limit=True)
        if depth > MOST_DEPTH:
            raise BadYaml(f"is over the limit of {MOST_DEPTH} levels", at, is_limit=True)
