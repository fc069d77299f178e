"""List notes for which the index has no room in a second-level index."""

from collections.abc import Mapping, Sequence

from memclean.edits.index.entry_style import Style, note_line, style_of, title_of
from memclean.edits.index.second_level import pointer_line, second_level_name, write_second_level
from memclean.edits.links import whole_lines
from memclean.model.errors import Refused
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import Entry, entries_of
from memclean.store.index_load import Size, first_cut_line, limit_of, size_of, units
from memclean.store.links.graph import graph_of
from memclean.store.store import Role, Store
from memclean.text.splice import Splice
from memclean.text.wording import counted

_TITLE = "More notes"


def spill(
    draft: Draft, index_path: str, notes: Sequence[Document], lines: Mapping[str, str]
) -> None:
    store, index = draft.store, draft.document(index_path)
    loaded = _loaded(store, index)
    path = second_level_name(_TITLE)
    is_pointed_to = any(link.target == path for entry in loaded for link in entry.listed)
    moved: list[str] = []
    if not (is_pointed_to and draft.exists(path)):
        path = draft.free_path(path)
        moved = _add_pointer(draft, index, loaded, path, [title_of(note) for note in notes])
    new = [lines.get(note.path) or note_line(Style(), path, note) for note in notes]
    write_second_level(draft, index, path, _TITLE, "\n".join([*moved, *new, ""]))
    draft.remarks.append(
        f"{index.path} has no room for {counted(len(notes), 'entry', 'entries')}: "
        f"the agent finds {'it' if len(notes) == 1 else 'them'} through {path}."
    )
    if moved:
        what = counted(len(moved), "entry moves", "entries move")
        draft.remarks.append(f"{what} there unchanged, to make room for the pointer.")


def _loaded(store: Store, index: Document) -> list[Entry]:
    cut = first_cut_line(index, limit_of(store.settings))
    end = index.line_starts[cut - 1] if cut else len(index.text)
    return [entry for entry in entries_of(index) if entry.block.end <= end]


def _add_pointer(
    draft: Draft, index: Document, loaded: list[Entry], path: str, titles: list[str]
) -> list[str]:
    """Returns the entries that gave way to it, so that nothing that loads now is cut."""
    limit, used = limit_of(draft.store.settings), size_of(index)
    style = style_of(loaded)
    pointer = pointer_line(style, index.path, path, _TITLE, titles)
    items = [e for e in loaded if e.block.kind == "item" and not e.block.has_children]
    if Size(used.lines + 2, used.units + units(pointer) + 4).fits(limit):
        end = loaded[-1].block.end if loaded else len(index.text)
        gap = "\n" if items and items[-1] is loaded[-1] else "\n\n" if loaded else ""
        draft.splice(index.path, [Splice(end, end, gap + pointer)])
        return []
    spare = max(limit.units - used.units, 0)
    leaving: list[Entry] = []
    for entry in sorted(items or loaded, key=lambda e: (_claim(draft.store, e), -e.block.start)):
        if leaving and spare > units(pointer):
            break
        leaving.append(entry)
        spare += units(entry.text) + 1
    if spare <= units(pointer):
        raise Refused(f"{index.path} has no room even for a pointer; fold it first")
    *others, last = leaving = sorted(leaving, key=lambda entry: entry.block.start)
    splices = [whole_lines(index, entry) for entry in others]
    draft.splice(index.path, [*splices, Splice(last.block.start, last.block.end, pointer)])
    return [index.source[entry.block.start : entry.block.end] for entry in leaving]


def _claim(store: Store, entry: Entry) -> int:
    """How strongly an entry belongs in the index itself."""
    paths = graph_of(store).landings(entry.document, entry.pointers)
    targets = [store.documents[path] for path in paths]
    if store.settings.pins.intersection(paths) or any(
        p.kind == "reference" for p in entry.pointers
    ):
        return 3
    if any(t.type == "feedback" or store.role(t) is Role.SUBINDEX for t in targets):
        return 2
    return 0 if entry.is_plain and targets else 1
