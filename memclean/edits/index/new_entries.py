"""List notes in the index, without ever pushing it past what the agent loads."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from memclean.edits.index.entry_style import (
    note_line,
    style_of,
)
from memclean.edits.index.placement import IndexSection, fitting_section, index_sections
from memclean.edits.index.spill import spill
from memclean.edits.links import at_address
from memclean.model.errors import Refused
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import entries_of, pointers_of
from memclean.store.index_load import (
    Size,
    comfortable_size,
    limit_of,
    size_if,
    size_of,
    units,
)
from memclean.store.links.resolver import resolver_of
from memclean.store.readable import is_unreadable
from memclean.store.store import Store
from memclean.text.file_names import NOTE_TYPES
from memclean.text.lazy_regex import lazy_regex
from memclean.text.splice import Splice, spliced

INDEX_NAME = "MEMORY.md"
_NUMBER = lazy_regex(r"(\s*)(\d{1,9})(?=[.)] )")
_SPARE = Size(12, 400)
"""Room for new headings and for a pointer."""


def can_be_listed(note: Document) -> bool:
    """Whether the agent can read the note, and its name would put no secret in the index."""
    return not is_unreadable(note) and note.masked_stem == note.stem


def add_entries(
    draft: Draft, paths: Sequence[str], lines: Mapping[str, str] = MappingProxyType({})
) -> None:
    """List notes in the index, which is made if missing. `lines` has ready entries, by path."""
    index = open_index(draft)
    notes = list(filter(can_be_listed, map(draft.document, paths)))
    if not draft.store.evidence.layout.cuts_index:
        draft.write(index.path, _with_entries(draft.store, index, notes, lines))
        return
    limit = limit_of(draft.store.settings)
    if size_of(index).lines + len(notes) <= limit.lines:
        longer = _with_entries(draft.store, index, notes, lines)
        if size_if(index, longer).fits(limit):
            draft.write(index.path, longer)
            return
    style = style_of(entries_of(index))

    def worded(note: Document) -> str:
        return lines.get(note.path) or note_line(style, index.path, note)

    first = _those_that_fit(draft.store, index, notes, worded)
    draft.write(index.path, _with_entries(draft.store, index, first, lines))
    spill(draft, index.path, [note for note in notes if note not in first], lines)


def open_index(draft: Draft) -> Document:
    index = draft.store.index
    path = index.path if index else INDEX_NAME
    if not draft.exists(path):
        if not draft.is_free(path):
            raise Refused(f"{path} is there, but could not be read")
        draft.create(path, b"# Memory index\n")
    return draft.document(path)


def _those_that_fit(
    store: Store, index: Document, notes: list[Document], worded: Callable[[Document], str]
) -> list[Document]:
    """As many of the notes as leave the index comfortable, feedback first."""
    room, used = comfortable_size(store.settings), size_of(index)
    lines, size = used.lines + _SPARE.lines, used.units + _SPARE.units
    fitting = []
    for note in sorted(notes, key=lambda note: (*NOTE_TYPES, note.type).index(note.type)):
        lines, size = lines + 1, size + units(worded(note)) + 2
        if not Size(lines, size).fits(room):
            break
        fitting.append(note)
    return fitting


def _with_entries(
    store: Store, index: Document, notes: list[Document], lines: Mapping[str, str]
) -> str:
    sections = index_sections(store, index)
    lists = [s for s in sections if s.is_list or (s.types_named and not s.entries and s.heading)]
    places: dict[IndexSection | str, list[Document]] = {}
    for note in notes:
        places.setdefault(fitting_section(lists, note), []).append(note)
    usual = style_of(entries_of(index))
    usual = usual._replace(bullet=usual.bullet.lstrip() if not usual.columns else "- ", columns=0)
    folder, splices = _usual_folder(store, index), []
    for place, some in sorted(places.items(), key=lambda pair: isinstance(pair[0], str)):
        style = (
            style_of(place.listing) if isinstance(place, IndexSection) and place.listing else usual
        )
        style = style._replace(folder=folder)
        new = [lines.get(note.path) or note_line(style, index.path, note) for note in some]
        if isinstance(place, IndexSection):
            splices.append(_into(place, new))
        else:
            splices.append(_at_end(index, sections, place, new))
    text = spliced(index.source, splices)
    return text if text.endswith("\n") else text + "\n"


def _usual_folder(store: Store, index: Document) -> str:
    """The store's absolute path as the index writes it, if most of its pointers have it."""
    resolver = resolver_of(store)
    folders = Counter(
        at_address(index, link, "") if resolver.is_by_address(link) else ""
        for link in (pointers_of(index) if store.evidence.layout.addresses else ())
        if resolver.land(index, link).path
    )
    return max(folders, key=folders.__getitem__, default="") or ""


def _into(section: IndexSection, lines: list[str]) -> Splice:
    if not section.listing:
        end = section.heading.end if section.heading else 0
        return Splice(end, end, "".join(f"\n{line}" for line in lines))
    last = section.listing[-1]
    end = max(e.block.end for e in section.entries if last.block in (e.block, *e.block.ancestors()))
    if number := _NUMBER.match(last.text):
        numbered = enumerate(lines, int(number[2]) + 1)
        lines = [_NUMBER.sub(rf"\g<1>{n}", line, count=1) for n, line in numbered]
    return Splice(end, end, "".join(f"\n{line}" for line in lines))


def _at_end(index: Document, sections: list[IndexSection], title: str, lines: list[str]) -> Splice:
    """Under a heading of its own, if the entries would otherwise fall under an unrelated one."""
    levels = [s.heading.level for s in sections if s.heading and 1 < s.heading.level <= 6]
    if levels or len(sections) > 2:
        lines = [f"{'#' * min(levels, default=2)} {title}", "", *lines]
    # A fence that is never closed would swallow whatever came after it.
    blocks = [entry.block for entry in entries_of(index)]
    if blocks and any(s.kind == "fence" and s.end >= len(index.text) for s in index.code_spans):
        return Splice(blocks[-1].start, blocks[-1].start, "\n".join([*lines, "", ""]))
    if not blocks:
        return Splice(len(index.text), len(index.text), "\n".join([*lines, ""]))
    return Splice(blocks[-1].end, blocks[-1].end, "\n".join(["", "", *lines]))
