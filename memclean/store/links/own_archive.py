"""The part of archive/ that the store's owner keeps in use."""

import re
from collections.abc import Iterator

from memclean.store.document import Document
from memclean.store.entries import entry_at
from memclean.store.links.graph import graph_of
from memclean.store.links.reach import named_by_instructions
from memclean.store.store import INDEX_ROLES, Role, Store
from memclean.text.file_names import is_archived, is_index_name

_FOLDER = re.compile(
    r"(?<![\w-])(archive(?:/[\w-]++)*+)(?:/(?![\w-])|(?<=\]\(archive)\))", re.IGNORECASE
)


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
    """Leaves out a link in the hook of a live note, which archiving used to leave behind."""
    graph = graph_of(store)
    for _, link, path, _ in graph.outbound(index):
        entry = entry_at(index, link.start)
        is_in_hook = link not in entry.listed and any(
            not is_archived(listed) for listed in graph.landings(index, entry.listed)
        )
        if path and not is_in_hook:
            yield path
