"""Find where the name of a note still stands after the note has gone."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from memclean.edits.links import relative_path
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import pointers_of
from memclean.store.store import INDEX_ROLES, MEMORY_ROLES, Store
from memclean.text.file_names import is_distinctive
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.links import Link
from memclean.text.markdown.spans import Span, blanked, block_spans

_NAMING_ROLES = (*INDEX_ROLES, *MEMORY_ROLES)
_NAMED = lazy_regex(r"(?<![\w.-])([\w.-]{1,200})\.md\b|\[\[(?:[^\]|#\n]{0,200}/)?([\w -]{1,200}+)")
_BARE = lazy_regex(r"(?<![\w./-])[^\W_]++(?:[-_][^\W_]++)++(?![\w/]|\.\w)")
# A folded name less its first word. It starts with a fixed character, so it is found quickly.
_TAIL = lazy_regex(r"_[^\W_]++(?:_[^\W_]++)*+")


def folded(name: str) -> str:
    """Agents write feedback_git and feedback-git for the same note."""
    return name.replace("-", "_")


def gone_names(draft: Draft, paths: Collection[str]) -> dict[str, str]:
    """These paths by their folded stems, less those whose stem another note has too."""
    by_stem = draft.store.derived(_by_stem)
    names = {folded(posixpath.basename(path).removesuffix(".md")): path for path in paths}
    return {
        name: path
        for name, path in names.items()
        if not any(other != path and draft.exists(other) for other in by_stem.get(name, ()))
    }


def naming(draft: Draft, names: Collection[str]) -> set[str]:
    """The notes and indexes that may have one of these names, as the draft stands."""
    sources = {
        document.path
        for name in names
        for document in _may_name(draft.store, name)
        if name in document.derived(_names)
    }
    # A merge may have brought the name into a note that lacked it.
    sources.update(draft.successors.values())
    return set(filter(draft.exists, sources))


def bare_names(note: Document, names: Collection[str]) -> Iterator[Link]:
    """Where a note's body has one of these names without ".md" or a link around it."""
    links = (Span("link", link.start, link.end) for link in (*pointers_of(note), *note.links))
    hidden = sorted([*links, *block_spans(note.code_spans)], key=lambda span: span.start)
    for found in _BARE.finditer(blanked(note.text, hidden), note.body_start):
        if folded(found[0]) in names and is_distinctive(found[0]):
            yield Link("name", found[0], found[0], *found.span(), *found.span())


def remaining_mentions(draft: Draft, paths: Collection[str]) -> Iterator[tuple[str, int]]:
    """The lines that still name a note: in instructions, a header, code or a sentence."""
    store, names = draft.store, gone_names(draft, paths)
    # The name of a copy goes on meaning the project's file.
    copies = store.evidence.project.copies if store.evidence.project else {}
    for source in naming(draft, names):
        document = draft.document(source)
        for name, lines in document.derived(_names).items():
            if name in names and names[name] in copies:
                yield from ((source, n) for n in lines if _links_to(document, n, names[name]))
            elif name in names:
                yield from ((source, line) for line in lines)
    for name, path in names.items():
        is_own_name = is_distinctive(f"{name}.md") and path not in copies
        if is_own_name or path in _linked_by_instructions(store):
            yield from store.derived(_named_in_instructions).get(name, ())


def _links_to(source: Document, line: int, path: str) -> bool:
    """Whether the line has the note as a wikilink, or as the target of a link."""
    text = folded(source.source.split("\n")[line - 1])
    stem = posixpath.basename(path).removesuffix(".md")
    forms = (f"[[{stem}", f"]({relative_path(source.path, path)}")
    return any(folded(form) in text for form in forms)


def _linked_by_instructions(store: Store) -> frozenset[str]:
    return store.evidence.project.linked_notes if store.evidence.project else frozenset()


def _named_in_instructions(store: Store) -> dict[str, list[tuple[str, int]]]:
    project = store.evidence.project
    places: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for file in (*project.instructions, *project.on_demand) if project else ():
        for name, lines in _names_in(file.text).items():
            places[name] += ((file.name, line) for line in lines)
    return places


def _by_stem(store: Store) -> dict[str, list[str]]:
    paths = defaultdict(list)
    for document in store.having(*MEMORY_ROLES):
        paths[folded(document.stem)].append(document.path)
    return paths


def _may_name(store: Store, name: str) -> Sequence[Document]:
    """Spares most files the search for names. A name of one word may stand in any."""
    tail = _TAIL.search(name)
    return store.derived(_by_tail).get(tail[0], ()) if tail else store.having(*_NAMING_ROLES)


def _by_tail(store: Store) -> dict[str, list[Document]]:
    documents = defaultdict(list)
    for document in store.having(*_NAMING_ROLES):
        for tail in document.derived(_tails):
            documents[tail].append(document)
    return documents


def _tails(document: Document) -> set[str]:
    return set(_TAIL.findall(folded(document.source)))


def _names(document: Document) -> dict[str, list[int]]:
    # Only line numbers are shown, so each draft of an index is spared a search for secrets.
    return _names_in(document.source)


def _names_in(text: str) -> dict[str, list[int]]:
    lines = defaultdict(list)
    for number, line in enumerate(text.split("\n"), 1):
        if ".md" in line or "[[" in line:
            for file, page in _NAMED.findall(line):
                lines[folded(file or page)].append(number)
        for name in filter(is_distinctive, _BARE.findall(line)):
            lines[folded(name)].append(number)
    return lines
