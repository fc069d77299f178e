"""Which notes the agent can find, starting from the index and its instructions."""

import re
from collections.abc import Iterable, Iterator

from memclean.store.document import Document
from memclean.store.entries import entry_at
from memclean.store.links.graph import graph_of
from memclean.store.links.resolver import joined, resolver_of
from memclean.store.status import retirement_of
from memclean.store.store import INDEX_ROLES, Role, Store
from memclean.text.file_names import is_archived, is_distinctive, is_index_name
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.spans import Span, blanked, block_spans

_STEM = lazy_regex(r"(?<![\w/(-])[^\W_]++[-_][\w-]++(?![./]\w)")
_FILE_NAME = lazy_regex(r"(?<![\w-])[\w-]++\.md\b")
_TICKED = lazy_regex(r"`([\w-]{1,200}+/?)`")
_FOLDER = lazy_regex(
    r"(?<![\w-])(archive(?:/[\w-]++)*+)(?:/(?![\w-])|(?<=\]\(archive)\))", re.IGNORECASE
)


def unreached(store: Store) -> list[Document]:
    """Notes and second-level indexes that no chain of links or names leads to.

    The notes of a store inside the store count as found; only its index can be unreached.
    Nothing needs to lead to a retired note.
    """
    wanted = [d for d in store.having(Role.NOTE, Role.SUBINDEX) if not retirement_of(store, d)]
    walk = _Walk(store, {document.path for document in wanted})
    walk.start_at([*store.having(Role.INDEX), *named_by_instructions(store)])
    nested = [d for d in wanted if is_nested_index(d) and d.path in walk.left]
    walk.start_at(nested)
    return [document for document in wanted if document.path in walk.left or document in nested]


def named_by_instructions(store: Store) -> list[Document]:
    """The files that loaded instructions lead to: by a path, or by a name that only a note has."""
    if not (project := store.evidence.project):
        return []
    names = {name for file in project.instructions for name in _FILE_NAME.findall(file.text)}
    names -= project.shared_names
    return [
        document
        for document in store.documents.values()
        if document.path in project.linked_notes
        or (document.name in names and is_distinctive(document.stem))
    ]


def is_nested_index(document: Document) -> bool:
    return bool(document.folder) and document.stem.lower() == "memory"


class _Walk:
    def __init__(self, store: Store, wanted: set[str]) -> None:
        self._store = store
        self._seen: set[str] = set()
        self.left = wanted

    def start_at(self, level: list[Document]) -> None:
        """Follow links from these files, level by level, until nothing is left to find."""
        while level:
            self._seen.update(document.path for document in level)
            self.left -= self._seen
            if not self.left:
                return
            paths = {path for document in level for path in self._leads_to(document)}
            level = [self._store.documents[path] for path in sorted(paths - self._seen)]

    def _leads_to(self, source: Document) -> Iterator[str]:
        role = self._store.role(source)
        if not source.is_markdown or role is Role.ARCHIVED:
            return
        for _, link, path, _ in graph_of(self._store).outbound(source):
            if path:
                yield path
            elif link.kind == "name":
                is_projects = resolver_of(self._store).means_projects_file(source, link)
                yield from () if is_projects or "/" in link.target else self._named(link.target)
            elif role in INDEX_ROLES:
                yield from self._inside(source, link.target)
                yield from self._in_other_case(source, link.target)
        for word in source.derived(_index_words if role in INDEX_ROLES else _ticked_stems):
            yield from self._inside(source, word) if word[-1] == "/" else self._named(word)

    def _named(self, name: str) -> Iterable[str]:
        return (document.path for document in resolver_of(self._store).namesakes(name))

    def _in_other_case(self, source: Document, target: str) -> Iterable[str]:
        """The notes that a link misses only by letter case.

        Such a link is reported as dangling; one fault makes one finding.
        """
        meant = joined(source.folder, target).casefold()
        return (path for path in self._named(target) if path.casefold() == meant)

    def _inside(self, source: Document, target: str) -> Iterable[str]:
        folder = joined(source.folder, target)
        return self._store.derived(_by_folder).get(folder, ())


def _by_folder(store: Store) -> dict[str, list[str]]:
    folders: dict[str, list[str]] = {}
    for document in store.documents.values():
        folders.setdefault(document.folder, []).append(document.path)
    return folders


def _ticked_stems(note: Document) -> list[str]:
    """Names without ".md", where they can only mean a note."""
    words = dict.fromkeys(_TICKED.findall(note.text, note.body_start))
    return [word for word in words if word[-1] != "/" and is_distinctive(word)]


def _index_words(index: Document) -> list[str]:
    """The stems and folders that an index names without a link. A folder stands for its notes."""
    hidden = block_spans(index.code_spans)
    hidden += [Span("link", link.start, link.end) for link in index.links]
    text = blanked(index.text, sorted(hidden, key=lambda span: span.start))
    compounds = " ".join([word for word in text.split() if "_" in word or "-" in word[1:]])
    words = [word for word in _STEM.findall(compounds) if is_distinctive(word)]
    folders = [word for word in _TICKED.findall(text) if word[-1] == "/"]
    return [*words, *folders]


def own_archive(store: Store) -> set[str]:
    """The archived files that an index or the instructions lead to, directly or not."""
    indexes = store.having(*INDEX_ROLES)
    # A layout without an index may still have a MEMORY.md of pointers.
    indexes += [page for page in store.having(Role.PAGE) if is_index_name(page.name)]
    folders = tuple({f"{name.lower()}/" for i in indexes for name in _FOLDER.findall(i.text)})
    waiting = [path for path in store.documents if path.lower().startswith(folders)]
    waiting += [path for index in indexes for path in _pointed_to(store, index)]
    waiting += [document.path for document in named_by_instructions(store)]
    found: set[str] = set()
    while waiting:
        if is_archived(path := waiting.pop()) and path not in found:
            found.add(path)
            edges = graph_of(store).outbound(store.documents[path])
            waiting += [edge.path for edge in edges if edge.path]
    return found


def _pointed_to(store: Store, index: Document) -> Iterator[str]:
    """The files that an index points to, other than from the hook of a live note."""
    graph = graph_of(store)
    for _, link, path, _ in graph.outbound(index):
        entry = entry_at(index, link.start)
        is_in_hook = link not in entry.listed and any(
            not is_archived(listed) for listed in graph.landings(index, entry.listed)
        )
        if path and not is_in_hook:
            yield path
