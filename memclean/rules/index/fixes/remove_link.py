"""Take links out of an index, and leave whatever else their lines say."""

from collections.abc import Iterator, Sequence

from memclean.edits.index.empty_headings import emptied_sections
from memclean.edits.links import (
    by_entry,
    disjoint,
    is_only_for,
    spent_definitions,
    taken_out,
    whole_lines,
)
from memclean.edits.offer import Offer
from memclean.model.finding import Finding
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import Entry
from memclean.store.links.graph import Edge
from memclean.store.links.resolver import resolver_of
from memclean.store.store import Store
from memclean.text.file_names import is_markdown
from memclean.text.markdown.links import Link
from memclean.text.splice import Splice
from memclean.text.wording import counted

_LONGEST_HOOK = 160
"""Past this, the words after a link are no hook but a fact, perhaps the last copy of it."""


def offer_remove_link(store: Store, findings: Sequence[Finding[Edge]]) -> Iterator[Offer]:
    """Offer to remove the findings' links, in one batch."""
    if findings:
        yield Offer("remove-link", _title, tuple(findings), _remove, is_batch=True)


def _title(ticked: Sequence[Finding[Edge]]) -> str:
    if len(ticked) == 1:
        return f"Remove the link to {ticked[0].data.link.target}"
    return f"Remove {counted(len(ticked), 'link')} from the index"


def _remove(draft: Draft, ticked: Sequence[Finding[Edge]]) -> None:
    indexes: dict[Document, set[Link]] = {}
    for finding in ticked:
        edge = finding.data
        indexes.setdefault(edge.source, set()).add(edge.link)
        draft.rely_on(*_decisive_paths(draft, edge))
    dropped = kept = 0
    for index, links in indexes.items():
        splices: set[Splice] = {*spent_definitions(index, links)}
        spent: set[Entry] = set()
        for entry, some in by_entry(index, links).items():
            if is_only_for(draft.store, entry, some) and _has_only_a_hook(entry):
                splices.add(whole_lines(index, entry))
                spent.add(entry)
            elif entry.block.kind != "definition":
                splices.update(taken_out(entry, some))
                kept += 1
        draft.splice(index.path, disjoint([*splices, *emptied_sections(index, spent)]))
        dropped += len(spent)
    if dropped:
        what = counted(dropped, "entry goes", "entries go")
        advice = ": untick one that holds a fact to keep" if len(ticked) > 1 else ""
        draft.remarks.append(f"{what} whole, hook included{advice}.")
    if kept:
        what = counted(kept, "line says more, and loses", "lines say more, and lose")
        draft.remarks.append(f"{what} only the link.")


def _decisive_paths(draft: Draft, edge: Edge) -> list[str]:
    """The file whose coming or going would make the removal wrong."""
    path = edge.path or resolver_of(draft.store).path_meant(edge.source, edge.link)
    path = path if is_markdown(path) else f"{path}.md"
    return [path] if edge.path or (draft.is_free(path) and path.isprintable()) else []


def _has_only_a_hook(entry: Entry) -> bool:
    hook = entry.document.text[entry.listed[-1].end : entry.block.end]
    if len(hook) > _LONGEST_HOOK and entry.document.text.find(hook, 0, entry.block.start) >= 0:
        return entry.is_plain  # An earlier entry says the same.
    if "://" in hook:
        return False
    if entry.is_plain:
        return len(hook) <= _LONGEST_HOOK and "\n" not in hook
    # After "See a.md", a new sentence or clause is a fact of its own.
    says_more = any(mark in hook.rstrip(". ") for mark in ".;:\n") or len(hook) > _LONGEST_HOOK / 2
    return entry.only_points and not says_more
