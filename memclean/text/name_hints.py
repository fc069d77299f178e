"""What a file's name says about it, before it is read."""

import re

_INDEX_NAME = re.compile(r"MEMORY(?:[-_.].*)?|(?i:memory|(?:.*[-_])?index|index[-_].*|toc)")
_PROJECT_FOLDERS = frozenset(
    {"docs", "doc", "documentation", "src", "lib", "app", "apps", "packages", "crates", "scripts"}
    | {"tests", "test", "spec", "specs", "wiki", "adr", "rules", "skills", "drafts", "plans"}
)


def is_index_name(name: str) -> bool:
    return name.lower().endswith(".md") and bool(_INDEX_NAME.fullmatch(name[:-3]))


def is_project_name(path: str) -> bool:
    """Whether a path looks like the project's (docs/setup.md, README.md) and not a note's."""
    first, _, rest = path.partition("/")
    if rest:
        return first.lower() in _PROJECT_FOLDERS or first.startswith(".")
    stem = first.partition(".")[0]
    return stem.isupper() and stem.isascii() and not is_index_name(first)
