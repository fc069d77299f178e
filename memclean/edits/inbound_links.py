"""Rewrite the links to a note that has left its place."""

import posixpath
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import islice, takewhile

from memclean.edits.index.empty_headings import emptied_sections
from memclean.edits.links import (
    by_entry,
    disjoint,
    is_only_for,
    lists_of_links,
    only_other_links,
    out_of_list,
    retargeted,
    says_nothing_else,
    spent_definitions,
    taken_out,
    whole_lines,
)
from memclean.edits.old_names import remaining_mentions
from memclean.edits.pointer_sentences import pointer_sentences
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import Entry, entries_of, entry_at, listings_of
from memclean.store.links.graph import graph_of
from memclean.store.links.resolver import resolver_of
from memclean.store.store import INDEX_ROLES, Role, Store
from memclean.text.file_names import is_distinctive
from memclean.text.markdown.blocks import CAPTION_LEVEL, Block
from memclean.text.markdown.links import Link
from memclean.text.splice import Splice
from memclean.text.wording import listed

_MOST_PLACES = 10
_LONGEST_POINTER = 200
"""A "See a.md" line that is longer than this says something of its own."""


def redirect_inbound(
    draft: Draft, paths: Sequence[str], new: str | None, unlike: Collection[str] = ()
) -> bool:
    """Point the links to some notes at `new`, or make them plain words. Index entries go.

    `unlike` has those of the notes whose words `new` lacks. A link to one of them would
    promise what `new` does not hold, so it never follows.
    If `new` has no entry, it takes the note's over. Returns whether that happened.
    """
    store = draft.store
    draft.successors.update(dict.fromkeys(paths, new) if new else {})
    heir = new if new and not is_listed(draft, new) else None
    inherited = False
    for source, targets in _inbound(draft, paths).items():
        splices: set[Splice] = set()
        mentions = links = set(targets)
        inherits = False
        if is_index := store.role(source) in INDEX_ROLES:
            inherits = bool(heir) and any(link in listings_of(source) for link in links)
            if not inherits:
                splices, mentions = _unlisted(store, source, links)
        inherited |= inherits
        following: set[Link] = set()
        if new and source.path != new:
            alike = {link for link in mentions if targets[link] not in unlike}
            following = mentions if inherits else _without_repeats(store, source, alike, new)
            for run, twins in list(_said_twice(store, source, following, new)):
                if (mentions - following).isdisjoint(run):
                    splices.update(out_of_list(source, run, twins))
                    following, mentions = following - twins, mentions - twins
            splices.update(s for k in following for s in _following(source, k, targets[k], new))
        ended = {link for link in mentions - following if is_index or link.kind != "name"}
        splices.update(_without(source, ended))
        splices.update(spent_definitions(source, links - following))
        draft.splice(source.path, disjoint(splices))
    if left := sorted({*remaining_mentions(draft, paths)}):
        places = listed([f"{path}:{line}" for path, line in left], _MOST_PLACES)
        draft.remarks.append(f"The old name still stands in {places}; that is left to you.")
    return inherited


def drop_self_links(draft: Draft, path: str) -> None:
    """Take out the links to a note that came into it with the text of another."""
    graph, note = graph_of(draft.store), draft.document(path)
    before = draft.store.documents.get(path)
    own = {e.link.target for e in graph.outbound(before) if e.path == path} if before else set()
    links = {
        edge.link
        for edge in graph.outbound(note)
        if edge.path == path and edge.link.kind != "name" and edge.link.target not in {"", *own}
    }
    if links:
        draft.splice(path, disjoint([*_without(note, links), *spent_definitions(note, links)]))


def _without_repeats(store: Store, source: Document, links: set[Link], new: str) -> set[Link]:
    """The links, less those whose list would then name `new` twice."""
    graph, following = graph_of(store), set[Link]()
    for link in sorted(links, key=lambda link: link.start):
        sentence = pointer_sentences(source).get(link)
        beside = sentence.links if sentence else ()
        if not any(other in following or graph.resolve(source, other) == new for other in beside):
            following.add(link)
    return following


def _said_twice(
    store: Store, source: Document, following: set[Link], new: str
) -> Iterator[tuple[list[Link], set[Link]]]:
    """Each list inside a sentence that would name `new` twice, and the names that it can spare."""
    graph = graph_of(store)
    for entry in by_entry(source, following):
        for run in lists_of_links(entry):
            same = [link for link in run if graph.resolve(source, link) == new]
            same += [link for link in run if link in following]
            twins = {link for link in same[1:] if link in following and link.label == link.target}
            # A list that gave one note twice before, such as by two of its sections, meant to.
            if twins and len({graph.resolve(source, link) for link in same}) > 1:
                yield run, twins


def _inbound(draft: Draft, paths: Sequence[str]) -> dict[Document, dict[Link, str]]:
    """The links to these paths, by the file that holds them.

    Only files that the draft has changed are read again. Logs record the past, and stay.
    """
    store, graph = draft.store, graph_of(draft.store)
    changed = {change.path for change in draft.changes}
    edges = [e for path in paths for e in graph.inbound(path) if e.source.path not in changed]
    for source in map(draft.document, filter(draft.exists, sorted(changed))):
        if source.is_markdown and store.role(source) is not Role.ARCHIVED:
            edges += [edge for edge in graph.outbound(source) if edge.path in paths]
    sources: dict[Document, dict[Link, str]] = {}
    for source, link, path, _ in edges:
        if path and store.role(source) is not Role.LOG and _surely_means_note(draft, source, link):
            sources.setdefault(source, {})[link] = path
    return sources


def _surely_means_note(draft: Draft, source: Document, link: Link) -> bool:
    """Whether a link means the note: a plain conventions.md may be the project's file."""
    if link.kind != "name" or is_distinctive(posixpath.basename(link.target)):
        return True
    if resolver_of(draft.store).is_by_address(link):
        return True
    if draft.store.role(source) not in INDEX_ROLES:
        return False
    graph, first = graph_of(draft.store), entry_at(source, link.start).pointers[0]
    return link in listings_of(source) or graph.resolve(source, first) == graph.resolve(
        source, link
    )


def is_listed(draft: Draft, path: str) -> bool:
    """Whether an index has an entry for the note, as the draft stands."""
    return any(
        draft.store.role(source) in INDEX_ROLES and not listings_of(source).keys().isdisjoint(links)
        for source, links in _inbound(draft, [path]).items()
    )


def _unlisted(store: Store, index: Document, links: set[Link]) -> tuple[set[Splice], set[Link]]:
    """The splices that remove the note's entries, and the mentions in passing that remain."""
    splices: set[Splice] = set()
    remaining: set[Link] = set()
    spent: set[Entry] = set()
    for entry, some in by_entry(index, links).items():
        if is_only_for(store, entry, some) and _only_describes(entry):
            splices.add(whole_lines(index, entry))
            spent.add(entry)
        elif rest := only_other_links(store, entry, some):
            splices.add(rest)
        elif some & {*entry.listed} or all(link.kind == "name" for link in some):
            splices.update(taken_out(entry, some))
        else:
            remaining |= some
    return {*splices, *emptied_sections(index, spent)}, remaining


def _without(source: Document, links: set[Link]) -> Iterator[Splice]:
    """The splices that take these links out.

    A line or sentence that only pointed to the note goes; any other keeps its words.
    """
    entries = by_entry(source, links)
    spent = {entry for entry, some in entries.items() if says_nothing_else(entry, some)}
    for lead_in, under in emptied(source, spent):
        if lead_in.only_points and not lead_in.pointers:
            spent.add(lead_in)
        else:
            # Its sentence needs an ending.
            spent -= under
    yield from (whole_lines(source, entry) for entry in spent)
    sentences = pointer_sentences(source)
    for entry in entries.keys() - spent:
        yield from taken_out(entry, entries[entry] - sentences.keys())
        for link in entries[entry] & sentences.keys():
            yield from sentences[link].without(source, links)


def emptied(source: Document, spent: set[Entry]) -> Iterator[tuple[Entry, set[Entry]]]:
    """Each heading or lead-in under which only spent entries stand, and those entries."""
    entries = entries_of(source) if spent else []
    for at, entry in enumerate(entries):
        block = entry.block
        if entry in spent or at + 1 == len(entries) or entries[at + 1] not in spent:
            continue
        if block.kind == "heading" and block.level < CAPTION_LEVEL:
            under = takewhile(partial(_lies_under, block), islice(entries, at + 1, None))
        elif block.kind == "heading" or entry.text.rstrip("*_ ").endswith((":", "：")):
            first = entries[at + 1].block
            under = takewhile(partial(_goes_with, first), islice(entries, at + 1, None))
        else:
            continue
        if (some := set(under)) and some <= spent:
            yield entry, some


def _lies_under(heading: Block, entry: Entry) -> bool:
    return heading in entry.block.ancestors()


def _goes_with(first: Block, entry: Entry) -> bool:
    """Whether it is that block, or a further item of its list."""
    block = entry.block
    return block is first or (block.kind == first.kind == "item" and block.level >= first.level)


def _only_describes(entry: Entry) -> bool:
    if entry.block.kind == "text" and "\n" in entry.text:
        return False
    return entry.is_plain or (entry.only_points and len(entry.text) <= _LONGEST_POINTER)


def _following(source: Document, link: Link, old: str, new: str) -> Iterator[Splice]:
    """The splices that make a link follow its note.

    A wikilink finds a note that only changed folders by itself.
    """
    same_name = posixpath.basename(old) == posixpath.basename(new)
    if link.kind != "wiki" or not same_name or "/" in link.target:
        yield from retargeted(source, link, new)
