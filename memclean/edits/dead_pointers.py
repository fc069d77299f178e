"""Mend the "see also" that an archive leaves leading nowhere, or a merge to its own note."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from memclean.edits.inbound_links import emptied
from memclean.edits.links import (
    disjoint,
    list_cuts,
    relative_path,
    spent_definitions,
    whole_lines,
    with_ticks,
)
from memclean.edits.old_names import bare_names, folded, gone_names, naming
from memclean.edits.pointer_sentences import clause_around, pointer_sentences, sentence_around
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import entries_of, is_separator, pointers_of
from memclean.store.links.graph import graph_of
from memclean.store.store import MEMORY_ROLES
from memclean.text.file_names import is_distinctive, without_type
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.links import Link
from memclean.text.splice import Splice, spliced

# What is to be found behind a link, as in "[[a]] (the order)" or "[[a]] for the order".
_GLOSS = lazy_regex(
    r"\s\((?:[^()]|\([^()]*+\)){1,300}+\)"
    r"|\s[—–]\s(?:[^.\n\[]|\.(?=\S)|\n(?=[a-z])){1,300}(?<![;,\s])(?=\.(?!\S)|[;,]\s\[|\n\n|\n?\Z)"
    r"|\s(?:for|about|pour|para|für)\s(?:[^.,;\n\[()]|\([^()]*+\)|\.(?=[^\s)])|\n(?=[a-z])){1,200}+"
)
# After a dash may come the rule itself, which only a merge's successor is sure to keep.
_DASH = lazy_regex(r"\s[—–]\s")
_LONGEST_CUE = 20
_SENDS_ON = lazy_regex(r"(?i)\b(?:see(?:\s+also)?|cf\.?|related|complements|voir|siehe):?\s++`?\Z")
# "The user_role column" and `user_role` may be the project's, though a note has that name.
_NAMES_A_THING = lazy_regex(r"(?i)(?:\b(?:the|an?|its|their|each|every)\s++|[$@<{=:])\Z")


class _Item(NamedTuple):
    link: Link
    start: int
    end: int


def drop_dead_pointers(
    draft: Draft, paths: Collection[str], successor: str | None = None, unlike: Collection[str] = ()
) -> None:
    """Take these notes, each with its gloss, out of the words that only send the reader on.

    Links that can follow to the successor stay, except in the successor itself.
    """
    store, graph = draft.store, graph_of(draft.store)
    names = gone_names(draft, paths)
    sources = {edge.source.path for path in paths for edge in graph.inbound(path)}
    sources.update(naming(draft, names), [successor] if successor else [])
    for note in map(draft.document, filter(draft.exists, sorted(sources))):
        if store.role(note) not in MEMORY_ROLES:
            continue
        is_home = note.path == successor
        ends = {*paths, note.path} if is_home else unlike if successor else paths
        dead = {link for link in pointers_of(note) if _leads_to(draft, note, link, ends)}
        if not is_home:
            # `redirect_inbound` sees to these, and to a heading that they leave empty.
            dead -= {link for link in pointer_sentences(note) if successor or link.kind != "name"}
        if successor and not is_home:
            dead = {link for link in dead if link.kind != "name"}
        own = [folded(note.stem)] if is_home else []
        dead.update(bare_names(note, {*names, *own}))
        if not is_home:
            dead = {link for link in dead if not _DASH.match(note.text, with_ticks(note, link)[1])}
        if dead:
            heirs = gone_names(draft, [successor] if successor else [])
            _drop(draft, note, dead, {*bare_names(note, heirs)})


def follow_bare_names(draft: Draft, paths: Collection[str], successor: str) -> None:
    """Where other notes name one of these without ".md" or a link, name the successor."""
    names, heir = gone_names(draft, paths), draft.document(successor)
    own = gone_names(draft, [successor]).keys()
    for note in map(draft.document, sorted(naming(draft, names) - {successor})):
        if draft.store.role(note) not in MEMORY_ROLES:
            continue
        old = {link for link in bare_names(note, names) if _surely_names_note(note, link)}
        new = {*bare_names(note, own)}
        new.update(link for link in pointers_of(note) if _leads_to(draft, note, link, [successor]))
        is_plain = own and without_type(heir.stem) != heir.stem and heir.folder == note.folder
        name = heir.stem if is_plain else relative_path(note.path, successor)
        splices = []
        for items in _lists(note, {*pointers_of(note), *old, *new}):
            # A list names the successor once. `drop_dead_pointers` sees to the rest.
            links = [item.link for item in items]
            if new.isdisjoint(links) and (first := next((k for k in links if k in old), None)):
                splices.append(Splice(first.start, first.end, name))
        if splices:
            draft.splice(note.path, splices)


def _surely_names_note(note: Document, name: Link) -> bool:
    """Whether it follows "see" or the like, or stands in prose with a type such as feedback_."""
    before = note.text[max(0, name.start - _LONGEST_CUE) : name.start]
    is_code = any(span.start <= name.start < span.end for span in note.code_spans)
    if note.text.startswith(("(", "="), name.end):
        return False
    if _SENDS_ON.search(before):
        return not is_code or with_ticks(note, name) != (name.start, name.end)
    is_typed = without_type(name.target) != name.target
    return is_typed and not is_code and not _NAMES_A_THING.search(before)


def _leads_to(draft: Draft, note: Document, link: Link, paths: Collection[str]) -> bool:
    target = graph_of(draft.store).resolve(note, link)
    is_unsure = link.kind == "name" and not is_distinctive(link.target.rpartition("/")[2])
    is_to_section = target == note.path and "#" in note.text[link.start : link.end]
    return target in paths and not (is_unsure or is_to_section)


def _drop(draft: Draft, note: Document, dead: set[Link], beside: set[Link]) -> None:
    """`beside` has bare names that stay, and may share a list with those that go."""
    splices: list[Splice] = []
    dropped: set[Link] = set()
    remarks: list[str] = []
    for items in _lists(note, {*pointers_of(note), *dead, *beside}):
        if not (gone := [item for item in items if item.link in dead]):
            continue
        links, start, end = tuple(item.link for item in items), items[0].start, items[-1].end
        words = sentence_around(note, start, end, links) or clause_around(note, start, end, links)
        if not words:
            continue
        if gone == items:
            splices += words.without(note, links)
        else:
            splices += list_cuts([(i.start, i.end) for i in items], [i in gone for i in items])
        dropped.update(item.link for item in gone)
        remarks += [
            f"A pointer in {note.path} goes: “{' '.join(note.text[start:end].split())}”"
            for link, start, end in gone
            if end > with_ticks(note, link)[1]
        ]
    if not splices:
        return
    splices = list(
        disjoint([*splices, *spent_definitions(note, dropped), *_lead_ins(note, splices)])
    )
    if spliced(note.source, splices)[note.body_start :].strip():
        draft.splice(note.path, splices)
        draft.remarks += remarks


def _lead_ins(note: Document, splices: list[Splice]) -> Iterator[Splice]:
    """The "Related" headings under which nothing is left."""
    spent = {
        entry
        for entry in entries_of(note)
        if any(s.start <= entry.block.start and entry.block.end <= s.end for s in splices)
    }
    for lead_in, _ in emptied(note, spent):
        if lead_in.only_points and not lead_in.pointers:
            yield whole_lines(note, lead_in)


def _lists(note: Document, pointers: Collection[Link]) -> list[list[_Item]]:
    """The runs of pointers that only glosses and separators part."""
    runs: list[list[_Item]] = []
    for link in sorted(pointers, key=lambda link: link.start):
        start, end = with_ticks(note, link)
        gloss = _GLOSS.match(note.text, end)
        last = runs[-1][-1].end if runs else 0
        gap = note.text[last:start]
        if not (runs and gap.strip() and "\n\n" not in gap and is_separator(gap)):
            runs.append([])
        runs[-1].append(_Item(link, start, gloss.end() if gloss else end))
    return runs
