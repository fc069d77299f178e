"""The splices that point a link elsewhere, or take it out and leave the rest."""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from urllib.parse import quote

from memclean.store.document import Document
from memclean.store.entries import Entry, entry_at, is_separator, listings_of, runs_of
from memclean.store.links.graph import graph_of
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.links import Link
from memclean.text.splice import Splice
from memclean.text.visible import UNSEEN

_BREAKS_TARGET = lazy_regex(r"""[\s()<>\[\]#%?:|`"'\\$~\x00-\x1f\x7f]""")
_PHRASE_END = lazy_regex(r"[ `*]*+(?:$|[.:;|—–→：。-])", re.MULTILINE)
_OWN_HOOK = lazy_regex(r" ?[—–:：]| -+ ")
_MEMORY_FOLDER = lazy_regex(r".*[/\\]memory([/\\]+)")
_ASIDE = lazy_regex(r"(?<=\S) \((?:[Ss]ee\s+(?:also\s+)?)?\Z")
_NAME_IN_LABEL = lazy_regex(r"(`?)([\w./-]{1,300}\.md)\b\1", re.IGNORECASE)


def href(source: str, path: str) -> str:
    """`path` as a link target in the file `source`."""
    relative = _BREAKS_TARGET.sub(_escaped, relative_path(source, path))
    return UNSEEN.sub(_escaped, relative)


def _escaped(character: re.Match[str]) -> str:
    # A name that is not UTF-8 holds its bytes as surrogates.
    return quote(character[0], safe="", errors="surrogateescape")


def relative_path(source: str, path: str) -> str:
    folder = posixpath.dirname(source)
    return posixpath.relpath(f"/{path}", f"/{folder}") if folder else path


def retargeted(source: Document, link: Link, path: str) -> Iterator[Splice]:
    """The splices that point a link at `path`.

    An anchor stays. A label that only repeats the old name follows the new one.
    """
    if link.kind == "wiki":
        page = path if "/" in link.target else posixpath.basename(path)
        page = page if link.target.endswith(".md") else page.removesuffix(".md")
        yield Splice(link.target_start, link.target_end, page)
        return
    relative = relative_path(source.path, path)
    target = at_address(source, link, path) or (
        relative if link.kind == "name" else href(source.path, path)
    )
    yield Splice(link.target_start, link.target_end, target)
    name = link.label.strip("`")
    is_old_name = posixpath.basename(name) == posixpath.basename(link.target)
    if link.kind == "markdown" and is_old_name and not {*"[]`\n"} & {*relative}:
        start = link.start + 1 + link.label.index(name)
        is_whole = link.in_memory_folder and name == link.target
        yield Splice(start, start + len(name), target if is_whole else relative)


def at_address(source: Document, link: Link, path: str) -> str | None:
    """`path` with the absolute folder that the link has, as that is written. None without one."""
    written = source.text[link.target_start : link.target_end]
    if not link.in_memory_folder or not (folder := _MEMORY_FOLDER.match(written)):
        return None
    return folder[0] + (path if link.kind == "name" else href("", path)).replace("/", folder[1])


def unlinked(source: Document, link: Link) -> Splice:
    """The splice that leaves a link's words, and of a file's name only the stem."""
    if link.kind == "markdown" and not _NAME_IN_LABEL.search(link.label):
        start = link.start + 1
        return Splice(link.start, link.end, source.source[start : start + len(link.label)])
    words = _NAME_IN_LABEL.sub(lambda name: posixpath.basename(name[2])[: -len(".md")], link.label)
    return Splice(*with_ticks(source, link), words)


def whole_lines(source: Document, entry: Entry) -> Splice:
    return Splice(entry.block.start, min(entry.block.end + 1, len(source.text)))


def is_only_for(store: Store, entry: Entry, links: Collection[Link]) -> bool:
    """Whether removing the entry would unlist no other note, and take no entry's parent along."""
    others = [pointer for pointer in entry.pointers if pointer not in links]
    return (
        bool(entry.listed)
        and all(pointer in links for pointer in entry.listed)
        and all(_is_spare(store, entry.document, p) for p in others)
        and not entry.block.has_children
        and not _is_wrapped(entry)
    )


def only_other_links(store: Store, entry: Entry, links: Collection[Link]) -> Splice | None:
    """The splice that cuts a plain item down to its links to notes that no other entry lists."""
    index, block = entry.document, entry.block
    needed = [p for p in entry.pointers if p not in links and not _is_spare(store, index, p)]
    is_spent = entry.is_plain and all(pointer in links for pointer in entry.listed)
    if not (needed and is_spent and block.kind == "item") or block.has_children:
        return None
    start, spans = with_ticks(index, entry.pointers[0])[0], [with_ticks(index, p) for p in needed]
    if "*" in entry.opening:
        start -= len(entry.opening.rstrip("`"))
    # Some indexes put several entries on a line, each with its own hook.
    if _OWN_HOOK.match(index.text, spans[0][1], block.end):
        is_clear = all(link.start < spans[0][0] for link in links)
        return Splice(start, spans[0][0]) if is_clear else None
    return Splice(start, block.end, ", ".join(index.source[left:right] for left, right in spans))


def _is_spare(store: Store, index: Document, mention: Link) -> bool:
    """Whether it names no file of the store, or one with an entry of its own in this index."""
    graph = graph_of(store)
    if (path := graph.resolve(index, mention)) is None:
        return True
    edges = (edge for edge in graph.inbound(path) if edge.source.path == index.path)
    entries = filter(None, (listings_of(edge.source).get(edge.link) for edge in edges))
    return any(entry.block.kind != "definition" for entry in entries)


def taken_out(entry: Entry, links: Collection[Link]) -> Iterator[Splice]:
    """The splices that take links out of an entry.

    From a list of links a link goes with its separator; in a sentence its words stay.
    """
    document = entry.document
    for run in lists_of_links(entry):
        is_list = _ends_phrase(entry, with_ticks(document, run[-1])[1]) and (
            run[0] in entry.listed or _are_names_with_commas(document, run)
        )
        if is_list and any(link not in links for link in run):
            yield from out_of_list(document, run, links)
        else:
            yield from (_as_words(entry, link) for link in run if link in links)


def out_of_list(source: Document, run: Sequence[Link], links: Collection[Link]) -> Iterator[Splice]:
    """The splices that take some links of a list out, each with its separator."""
    return list_cuts([with_ticks(source, link) for link in run], [link in links for link in run])


def list_cuts(spans: Sequence[tuple[int, int]], gone: Sequence[bool]) -> Iterator[Splice]:
    """The splices that take items of a list out with their separators. At least one must stay."""
    last_kept = max(at for at, goes in enumerate(gone) if not goes)
    for at, goes in enumerate(gone):
        if goes and at < last_kept:
            yield Splice(spans[at][0], spans[at + 1][0])
        elif goes:
            yield Splice(spans[at - 1][1], spans[at][1])


def says_nothing_else(entry: Entry, links: Collection[Link]) -> bool:
    """Whether the entry is only these links, after at most "See" or "Related:"."""
    if not entry.only_points or entry.block.has_children or not {*entry.pointers} <= {*links}:
        return False
    rest = entry.document.text[entry.listed[-1].end : entry.block.end] if entry.listed else "?"
    return entry.block.kind != "row" and not rest.strip("`*. ") and not _is_wrapped(entry)


def _is_wrapped(entry: Entry) -> bool:
    """Whether a sentence runs into this line of a paragraph, or out of it."""
    document, block = entry.document, entry.block
    if block.kind != "text":
        return False
    above = entry_at(document, block.start - 1) if block.start > document.body_start else entry
    below = entry_at(document, block.end + 1)
    return _runs_on(above, entry) or _runs_on(entry, below)


def _runs_on(upper: Entry, lower: Entry) -> bool:
    is_next = upper.block.end + 1 == lower.block.start
    if not (is_next and upper.block.kind == lower.block.kind == "text"):
        return False
    are_entries = all(e.is_plain and _ends_phrase(e, e.listed[-1].end) for e in (upper, lower))
    return not are_entries and not upper.text.rstrip("*_ ").endswith((*".:!?。：",))


def lists_of_links(entry: Entry) -> list[list[Link]]:
    """Runs of pointers with only separators between them, within one cell."""

    def joins(gap: str) -> bool:
        return is_separator(gap) and not (entry.block.kind == "row" and "|" in gap)

    return runs_of(entry.pointers, entry.document.text, joins)


def _are_names_with_commas(source: Document, run: list[Link]) -> bool:
    gaps = (source.text[left.end : right.start].strip("` ") for left, right in pairwise(run))
    return all(link.label == link.target for link in run) and {*gaps} <= {*",、，"}


def _ends_phrase(entry: Entry, offset: int) -> bool:
    return bool(_PHRASE_END.match(entry.document.text, offset, entry.block.end))


def _as_words(entry: Entry, link: Link) -> Splice:
    """The splice that turns a link into words.

    A leading "See" goes with the link that it led to, and so do brackets around a mere name.
    """
    words, text = unlinked(entry.document, link), entry.document.text
    is_led = link is entry.pointers[0] and entry.opening.rstrip("`").lower() == "see "
    if is_led and link.kind != "wiki" and _ends_phrase(entry, words.end):
        return words._replace(start=link.start - len(entry.opening))
    if link.label == link.target and text.startswith(")", words.end):
        aside = _ASIDE.search(text, max(0, words.start - 20), words.start)
        return Splice(aside.start(), words.end + 1) if aside else words
    return words


def with_ticks(source: Document, link: Link) -> tuple[int, int]:
    """A link's span, with the backticks around a file's name."""
    around = source.text[link.start - 1 : link.start] + source.text[link.end : link.end + 1]
    ticks = link.kind == "name" and around == "``"
    return link.start - ticks, link.end + ticks


def disjoint(splices: Iterable[Splice]) -> Iterator[Splice]:
    """The splices, each once, and cut short where neighbours claim the same backtick or line."""
    end = 0
    for splice in sorted(set(splices), key=lambda splice: (splice.start, -splice.end, splice.text)):
        if splice.end > end:
            yield splice._replace(start=max(splice.start, end))
            end = splice.end


def spent_definitions(source: Document, links: Collection[Link]) -> Iterator[Splice]:
    """The definitions of reference-style links that nothing else uses."""
    spent = {link.target_start for link in links if link.kind == "reference"}
    if spent:
        spent -= {link.target_start for link in source.links if link not in links}
    return (whole_lines(source, entry_at(source, at)) for at in sorted(spent))


def by_entry(source: Document, links: Collection[Link]) -> dict[Entry, set[Link]]:
    entries: dict[Entry, set[Link]] = {}
    for link in sorted(links, key=lambda link: link.start):
        entries.setdefault(entry_at(source, link.start), set()).add(link)
    return entries
