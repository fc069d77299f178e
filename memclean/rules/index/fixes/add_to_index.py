"""The repairs that list notes in the index, or write a first one."""

import math
from collections.abc import Iterator, Sequence

from memclean.edits.index.entry_style import (
    Style,
    as_plain_text,
    hook_of,
    note_line,
    title_of,
)
from memclean.edits.index.new_entries import add_entries, can_be_listed, open_index
from memclean.edits.index.placement import OTHER
from memclean.edits.offer import Offer
from memclean.model.finding import Finding
from memclean.rules.duplicates.nearest import nearest_to
from memclean.rules.index.fixes.fold_index import fold
from memclean.store.draft import Draft
from memclean.store.index_load import (
    comfortable_size,
    load_of,
    size_of,
)
from memclean.store.links.graph import graph_of
from memclean.store.store import Role, Store
from memclean.text.file_names import NOTE_TYPES
from memclean.text.wording import clipped, counted, named_or_counted

_MOST_COMPARED = 30
_RELATED = 2


def offer_add_to_index(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    def title(ticked: Sequence[Finding]) -> str:
        what = named_or_counted([finding.path for finding in ticked], "note")
        return f"Add {what} to the index"

    def plan(draft: Draft, ticked: Sequence[Finding]) -> None:
        paths = not_listed_by_each_other(store, [finding.path for finding in ticked])
        add_entries(draft, paths)
        draft.remarks += _related_lines(store, paths)

    if some := tuple(f for f in findings if can_be_listed(store.documents[f.path])):
        yield Offer("add-to-index", title, some, plan, is_batch=True)


def _related_lines(store: Store, paths: Sequence[str]) -> Iterator[str]:
    """What loads already on each note's subject: only a person can see that the two disagree."""
    load = load_of(store)
    cut = (load and load.first_cut_line) or math.inf
    for path in paths[:_MOST_COMPARED]:
        near = nearest_to(store, path, _RELATED)
        own = [
            p for p in near.index_lines if store.documents[p.path] is store.index and p.line < cut
        ]
        if lines := [*own, *near.instruction_lines[:1]]:
            note = store.documents[path]
            yield f"Compare {path}, “{hook_of(note) or title_of(note)}”, with what loads:"
            yield from (f"  {line.place}: {_as_read(line.text)}" for line in lines)
    if rest := paths[_MOST_COMPARED:]:
        yield f"Related lines are not shown for the other {counted(len(rest), 'note')}."


def _as_read(line: str) -> str:
    return clipped((as_plain_text(line) or line).lstrip("-*+ "), 220)


def not_listed_by_each_other(store: Store, paths: Sequence[str]) -> list[str]:
    """One entry for a second-level index serves all of its notes."""
    documents = [store.documents[path] for path in paths]
    indexes = [document for document in documents if store.role(document) is Role.SUBINDEX]
    served = {edge.path for index in indexes for edge in graph_of(store).outbound(index)}
    served -= {index.path for index in indexes}
    return [path for path in paths if path not in served]


def write_index(draft: Draft, paths: Sequence[str]) -> None:
    """A first index, with a section for each type of note."""
    index = open_index(draft)
    sections: dict[str, list[str]] = {kind: [] for kind in (*NOTE_TYPES, OTHER)}
    for note in filter(can_be_listed, map(draft.document, paths)):
        sections.get(note.type, sections[OTHER]).append(note_line(Style(), index.path, note) + "\n")
    parts = [
        f"\n## {kind.capitalize()}\n\n" + "".join(some) for kind, some in sections.items() if some
    ]
    draft.write(index.path, index.source + "".join(parts))
    fits = size_of(draft.document(index.path)).fits(comfortable_size(draft.store.settings))
    if draft.store.evidence.layout.cuts_index and not fits:
        fold(draft, index.path)
