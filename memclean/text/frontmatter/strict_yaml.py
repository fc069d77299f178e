"""Read frontmatter as a YAML parser does. Nothing here writes it."""

from collections.abc import Iterable
from typing import Any

import frontmatter
import yaml

MOST_CHARACTERS = 65_536
MOST_ALIASES = 20
MOST_DEPTH = 20


class BadYaml(Exception):
    """Why YAML refuses a header, in our words: the parser's own may quote a secret."""

    def __init__(self, reason: str, offset: int = 0, is_limit: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        """Completes "The frontmatter …"."""
        self.offset = offset
        self.is_limit = is_limit


def load(block: str) -> dict[Any, Any]:
    """The values of some YAML lines, read as frontmatter would be. Raises only `BadYaml`."""
    return header_values(f"---\n{block}\n---\n", block)


def header_values(header: str, block: str) -> dict[Any, Any]:
    """The values of a header, whose YAML between the fences is `block`. Raises only `BadYaml`."""
    if len(block) > MOST_CHARACTERS:
        raise BadYaml(f"is over the limit of {MOST_CHARACTERS:,} characters", is_limit=True)
    try:
        _check_shape(yaml.parse(block, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
        values, _ = frontmatter.parse(header)
    except BadYaml:
        raise
    except Exception as error:
        mark = getattr(error, "problem_mark", None)
        raise BadYaml("is not valid YAML", mark.index if mark else 0) from None
    return values


def _check_shape(events: Iterable[Any]) -> None:
    """Refuse what is no mapping, or is a bomb, before any value is built."""
    aliases = depth = 0
    for event in events:
        if depth and isinstance(event, yaml.ScalarEvent):
            continue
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
