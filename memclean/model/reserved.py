"""Names in a store's folder that are no part of the store: never read, written or restored."""

import re

CONSOLIDATION_LOCK = ".consolidate-lock"
WORK_FILE_PREFIX = ".memclean-"

_RESERVED = re.compile(
    r"\.git"
    # The agents' lock files.
    r"|\.(.*[-.])?lock|.*\.md\.lock|consolidation\.lock"
    # The writer's own, while a group is being written.
    rf"|{re.escape(WORK_FILE_PREFIX)}[0-9a-f]+-\d+\.(new|old|back)"
)


def is_reserved(name: str) -> bool:
    name = name.lower()
    return not name.endswith(".md") and _RESERVED.fullmatch(name) is not None


def is_store_path(path: str) -> bool:
    """Whether a path stays inside the store, by its spelling, and names nothing reserved."""
    names = path.split("/")
    return "\0" not in path and not any(n in ("", ".", "..") or is_reserved(n) for n in names)
