"""Find the note that a link which lands nowhere was meant for."""

import posixpath
from typing import NamedTuple

from memclean.store.document import Document
from memclean.store.entries import listings_of
from memclean.store.links.graph import Edge, graph_of
from memclean.store.links.resolver import grouped, joined, leaves_store, loose_name, resolver_of
from memclean.store.store import INDEX_ROLES, Role, Store
from memclean.text.file_names import is_project_name


class Meant(NamedTuple):
    """The note that a broken link was meant for, and why it seems so."""

    path: str
    reason: str


def meant_by(store: Store, edge: Edge) -> Meant | None:
    """The one note that fits. An index entry can only have lost a note that is not listed."""
    source, link = edge.source, edge.link
    path = resolver_of(store).path_meant(source, link)
    is_by_address = resolver_of(store).is_by_address(link)
    if renamed := renamed_to(store, path) or (link.kind == "wiki" and _renamed_page(store, path)):
        found, why = [renamed], "is its new name, as git shows"
    elif _is_projects(store, target := path if is_by_address else link.target):
        return None
    else:
        found, why = spelt_otherwise(store, source, target), "has the same name"
    if len(found) != 1 or found[0] == source.path:
        return None
    is_entry = store.role(source) in INDEX_ROLES and link in listings_of(source)
    if is_entry and found[0] in store.derived(_listed):
        return None
    return Meant(found[0], f"{found[0]} {why}.")


def renamed_to(store: Store, path: str) -> str | None:
    """Where git shows that the file at `path` went, if it is still there and not archived."""
    project = store.evidence.project
    note = project and store.documents.get(project.renamed_notes.get(path, ""))
    return note.path if note and store.role(note) is not Role.ARCHIVED else None


def spelt_otherwise(store: Store, source: Document, target: str) -> list[str]:
    """The live files whose name differs from `target` only in case, separators or depth.

    A file may have moved into a folder or out of one, but staging/a.md is not prod/a.md.
    """
    meant = [_folders(joined(folder, target)) for folder in ("", source.folder)]
    return [
        note.path
        for note in store.derived(_by_name).get(loose_name(target), ())
        if any(some <= _folders(note.path) or some >= _folders(note.path) for some in meant)
    ]


def _is_projects(store: Store, target: str) -> bool:
    """Whether a target is the project's file: docs/setup.md is not the note setup.md."""
    path = joined("", target)
    top = f"{path.partition('/')[0]}/"
    is_like_project = "/" in path and is_project_name(path) and not leaves_store(path)
    return is_like_project and not any(name.startswith(top) for name in store.documents)


def _renamed_page(store: Store, name: str) -> str | None:
    paths = store.derived(_old_paths).get(loose_name(name), [])
    return renamed_to(store, paths[0]) if len(paths) == 1 else None


def _old_paths(store: Store) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for path in store.evidence.project.renamed_notes if store.evidence.project else ():
        paths.setdefault(loose_name(path), []).append(path)
    return paths


def _folders(path: str) -> set[str]:
    return set(map(loose_name, posixpath.dirname(path).split("/"))) - {"", ".."}


def _by_name(store: Store) -> dict[str, list[Document]]:
    live = store.having(*INDEX_ROLES, Role.NOTE, Role.PAGE, Role.LOG)
    return grouped(live, _name)


def _name(document: Document) -> list[str]:
    return [loose_name(document.name)]


def _listed(store: Store) -> set[str]:
    graph = graph_of(store)
    indexes = store.having(*INDEX_ROLES)
    return {path for index in indexes for path in graph.landings(index, listings_of(index))}
