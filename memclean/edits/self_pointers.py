"""Take out the "see also" that a merge has turned into a pointer from a note to itself."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from memclean.edits.links import disjoint, with_ticks
from memclean.edits.pointer_sentences import sentence_around
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import is_separator, pointers_of
from memclean.store.links.graph import graph_of
from memclean.text.file_names import is_distinctive
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.links import Link
from memclean.text.splice import Splice

# What is to be found behind a link, as in "[[a]] (the order)" or "[[a]] for the order".
_GLOSS = lazy_regex(
    r"\s\((?:[^()]|\([^()]*+\)){1,300}+\)"
    r"|\s[—–]\s(?:[^.\n\[]|\.(?=\S)|\n(?=[a-z])){1,300}(?<![;,\s])(?=\.(?!\S)|[;,]\s\[|\n\n|\n?\Z)"
    r"|\s(?:for|about|pour|para|für)\s(?:[^.,;\n\[]|\.(?=\S)|\n(?=[a-z])){1,200}+"
)


class _Item(NamedTuple):
    link: Link
    start: int
    end: int


def drop_self_pointers(draft: Draft, path: str, merged: Collection[str]) -> None:
    """Take these notes, each with its gloss, out of the sentences that only send the reader on."""
    note, graph = draft.document(path), graph_of(draft.store)

    def leads_home(link: Link) -> bool:
        target = graph.resolve(note, link)
        is_unsure = link.kind == "name" and not is_distinctive(link.target.rpartition("/")[2])
        is_to_section = target == path and "#" in note.text[link.start : link.end]
        return target in {path, *merged} and not (is_unsure or is_to_section)

    splices: list[Splice] = []
    for items in _lists(note):
        links = tuple(item.link for item in items)
        sentence = sentence_around(note, items[0].start, items[-1].end, links)
        if not sentence or not (gone := [item for item in items if leads_home(item.link)]):
            continue
        splices += sentence.without(note, links) if gone == items else _cuts(items, gone)
        draft.remarks += [
            f"A pointer from {path} to itself goes: “{' '.join(note.text[start:end].split())}”"
            for link, start, end in gone
            if end > with_ticks(note, link)[1]
        ]
    if splices:
        draft.splice(path, disjoint(splices))


def _lists(note: Document) -> list[list[_Item]]:
    """The runs of pointers that only glosses and separators part."""
    runs: list[list[_Item]] = []
    for link in pointers_of(note):
        start, end = with_ticks(note, link)
        gloss = _GLOSS.match(note.text, end)
        last = runs[-1][-1].end if runs else 0
        gap = note.text[last:start]
        if not (runs and gap.strip() and "\n\n" not in gap and is_separator(gap)):
            runs.append([])
        runs[-1].append(_Item(link, start, gloss.end() if gloss else end))
    return runs


def _cuts(items: list[_Item], gone: list[_Item]) -> Iterator[Splice]:
    last_kept = max(at for at, item in enumerate(items) if item not in gone)
    for at, item in enumerate(items):
        if item in gone and at < last_kept:
            yield Splice(item.start, items[at + 1].start)
        elif item in gone:
            yield Splice(items[at - 1].end, item.end)
