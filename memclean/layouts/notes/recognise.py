"""Tell a notes store from any other folder of Markdown."""

from collections.abc import Iterator
from pathlib import Path

from memclean.agents.catalogue import agent_by_place, agent_of
from memclean.model.machine import Machine
from memclean.model.snapshot import StoreFile
from memclean.store.document import Document
from memclean.store.entries import Entry, entries_of
from memclean.store.links.resolver import joined, leaves_store, loose_name
from memclean.text.file_names import NOTE_TYPES, is_index_name, is_markdown, is_project_name
from memclean.text.frontmatter.header import read_header
from memclean.text.markdown.links import Link

_SAMPLE = 40
_INDEX_START = 8_000
"""A huge index mostly names a note this early, and need not be parsed whole."""


def recognises(machine: Machine) -> bool:
    if _is_claude_codes_place(machine.root):
        # Qwen Code names its folders alike.
        return ".claude" in machine.root.parts or not agent_by_place(machine)
    if agent_of(machine):
        return False
    names = machine.names()
    return _index_names_notes(machine, names) or _is_mostly_typed(machine, names)


def _is_claude_codes_place(root: Path) -> bool:
    if root.parent.name in ("agent-memory", "agent-memory-local"):
        return True
    if root.name != "memory" or root.parent.parent.name != "projects":
        return False
    # ~/projects/app/memory is somebody's own folder; a slug or the config folder says otherwise.
    is_slug = root.parent.name.startswith("-") or root.parent.name[1:3] == "--"
    return is_slug or "claude" in root.parents[2].name.lower()


def _index_names_notes(machine: Machine, names: list[str]) -> bool:
    """Whether MEMORY.md names files beside it, or is little but a list of links to notes."""
    name = next((name for name in sorted(names) if name.lower() == "memory.md"), None)
    if not (text := name and machine.text(name)):
        return False
    beside = {loose_name(name) for name in names if is_markdown(name)} - {"memory"}
    start = text[: text.rfind("\n", 0, _INDEX_START) + 1] if len(text) > _INDEX_START else ""
    if _names_one_of(beside, _entries_in(start)):
        return True
    entries = _entries_in(text)
    links = sum(entry.is_plain and is_markdown(path) for entry, _, path in _leading(entries))
    return _names_one_of(beside, entries) or (links > 0 and 2 * links >= len(entries))


def _entries_in(text: str) -> list[Entry]:
    index = Document("MEMORY.md", StoreFile(text.encode("utf-8", "replace")))
    return [e for e in entries_of(index) if e.block.kind not in ("heading", "comment")]


def _leading(entries: list[Entry]) -> Iterator[tuple[Entry, Link, str]]:
    """Each entry whose first pointer may lead to a note, with that pointer and its path."""
    for entry in entries:
        for link in entry.pointers[:1]:
            path = joined("", link.target)
            if not (leaves_store(path) or is_project_name(path)):
                yield entry, link, path


def _names_one_of(beside: set[str], entries: list[Entry]) -> bool:
    return any(
        "/" not in path and loose_name(path) in beside and (entry.listed or link.kind != "name")
        for entry, link, path in _leading(entries)
    )


def _is_mostly_typed(machine: Machine, names: list[str]) -> bool:
    folders = [name for name in names if name.removesuffix("s") in NOTE_TYPES]
    paths = [*names, *(f"{folder}/{name}" for folder in folders for name in machine.names(folder))]
    paths = [path for path in sorted(paths) if is_markdown(path)]
    paths = [path for path in paths if not is_index_name(path) and not is_project_name(path)]
    sample = paths[:: len(paths) // _SAMPLE + 1]
    headers = [read_header(machine.text(path) or "") for path in sample]
    typed = sum(bool(header and header.value("type").lower() in NOTE_TYPES) for header in headers)
    return typed > 0 and 2 * typed >= len(sample)
