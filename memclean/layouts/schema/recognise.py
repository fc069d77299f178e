"""Tell a schema store from a website or a vault that has folders of the same names."""

from memclean.layouts.schema.facts import schema_file
from memclean.layouts.schema.page_types import FOLDERS, PAGE_TYPES
from memclean.model.machine import Machine
from memclean.text.file_names import is_markdown
from memclean.text.frontmatter.header import read_header

_PAGES_READ = 8
_TELLING_KEYS = 3


def recognises(machine: Machine) -> bool:
    names = {name.lower(): name for name in machine.names()}
    if "index.md" in names:
        header = read_header(machine.text(names["index.md"]) or "")
        if header and header.value("type").lower().split()[:1] == ["index"]:
            return True
    folders = names.keys() & FOLDERS
    if not folders or "memory.md" in names:
        return False
    return (
        _has_telling_names(set(names))
        or schema_file(machine) is not None
        or any(_has_typed_page(machine, names[folder]) for folder in sorted(folders))
    )


def _has_telling_names(names: set[str]) -> bool:
    # Many a website has an index.md beside projects/ or concepts/, so those count for less.
    signs = names & {*FOLDERS, "index.md", "log.md"}
    needed = 2 if signs & {"people", "attention"} else 3
    return len(signs) >= needed and bool(signs & {"index.md", "log.md", "attention"})


def _has_typed_page(machine: Machine, folder: str) -> bool:
    required = PAGE_TYPES[folder.lower()].required
    for name in machine.names(folder)[:_PAGES_READ]:
        page = name if is_markdown(name) else f"{name}/{name}.md"
        header = read_header(machine.text(f"{folder}/{page}") or "")
        if header and sum(bool(header.value(key)) for key in required) >= _TELLING_KEYS:
            return True
    return False
