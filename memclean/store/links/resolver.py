"""Find the file that a link, a wikilink or a bare name means."""

import posixpath
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from memclean.store.document import Document
from memclean.store.entries import listings_of
from memclean.store.store import INDEX_ROLES, Role, Store
from memclean.text.file_names import (
    ARCHIVED_SUFFIX,
    folded_name,
    is_markdown,
    is_note_file,
    name_words,
    without_type,
)
from memclean.text.markdown.links import Link


class Landing(NamedTuple):
    """Where a link leads."""

    path: str | None = None
    """The file that was read, if the link lands on one."""
    is_missing: bool = False
    """It surely lands nowhere. Not so for a link that leaves the store, or to a skipped file."""


UNKNOWN = Landing()
MISSING = Landing(is_missing=True)


def loose_name(name: str) -> str:
    """A name without its folder, suffix, letter case and separators."""
    return "-".join(name_words(folded_name(name).rpartition("/")[2].removesuffix(".md")))


def joined(folder: str, target: str) -> str:
    """The store path of a target as seen from a folder. It may start with ".." or "/"."""
    if (not folder and "/" not in target) or target.startswith(("~", "$")):
        return target
    return posixpath.normpath(posixpath.join(folder, target))


def leaves_store(path: str) -> bool:
    return path.startswith(("../", "/", "~", "$")) or path == ".."


class Resolver:
    """Finds the file that a link means, as an agent would."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._documents = store.documents
        self._addresses = store.evidence.layout.addresses

    def land(self, source: Document, link: Link) -> Landing:
        if self.is_by_address(link):
            path = self.path_meant(source, link)
            is_judged = is_markdown(path) and not self._is_unread(path)
            return Landing(found) if (found := self._file(path)) else Landing(None, is_judged)
        # Where the store's address is known, any other memory folder is another project's.
        if link.is_url or (self._addresses and link.in_memory_folder):
            return UNKNOWN
        if self.means_projects_file(source, link):
            return UNKNOWN
        if link.kind == "wiki":
            return self._page(source, link.target)
        path = joined(source.folder, link.target)
        if found := self._file(path):
            return Landing(found)
        is_outside = leaves_store(path)
        if (is_outside or link.kind == "name") and (found := self._by_ending(link)):
            return Landing(found)
        is_judged = is_markdown(path) and not is_outside and not self._is_unread(path)
        return MISSING if is_judged else UNKNOWN

    def means_projects_file(self, source: Document, link: Link) -> bool:
        """Whether it is a bare name that the project has too, and no index entry exists for it."""
        project = self._store.evidence.project
        if not (link.kind == "name" and project and link.target in project.shared_names):
            return False
        return not (self._store.role(source) in INDEX_ROLES and link in listings_of(source))

    def is_by_address(self, link: Link) -> bool:
        """Whether a link gives the absolute path of the store's own folder."""
        inner = link.in_memory_folder if self._addresses else None
        return bool(inner) and link.target.removesuffix(inner or "").endswith(self._addresses)

    def path_meant(self, source: Document, link: Link) -> str:
        """The path that a link names, as seen from the store."""
        inner = link.in_memory_folder if self.is_by_address(link) else None
        return inner or joined(source.folder, link.target)

    def namesakes(self, name: str) -> list[Document]:
        """The files that have this name, however it is spelled. Archived ones come last."""
        loose = loose_name(name)
        if found := self._by_stem.get(loose) or self._by_field.get(loose):
            return found
        # "feedback_x" may stand for "x" and the reverse, but never for "project_x".
        bare = without_type(loose)
        if bare != loose:
            return self._by_stem.get(bare) or self._by_field.get(bare, [])
        return self._by_bare_stem.get(bare, [])

    def _file(self, path: str) -> str | None:
        if path in self._documents:
            return path
        for spelling in (path + ".md", path.replace(" ", "%20")):
            if spelling in self._documents:
                return spelling
        return None if path.isascii() else self._by_normal_form.get(_normal(path))

    def _by_ending(self, link: Link) -> str | None:
        """The file meant by a path from elsewhere, such as ~/.claude/projects/x/memory/a.md."""
        if link.kind == "name" and (found := self._file(link.target)):
            return found
        if "memory/" in link.target and not link.target.startswith("../../"):
            return self._file(link.target.rpartition("memory/")[2])
        if link.kind == "name" and "/" not in link.target:
            same = self._by_stem.get(loose_name(link.target), ())
            return next((d.path for d in same if d.name == link.target), None)
        return None

    def _page(self, source: Document, name: str) -> Landing:
        if found := self._file(joined(source.folder, name)) or self._file(name):
            return Landing(found)
        # A slash is a folder's, or part of a title such as "CI/CD".
        namesakes = self.namesakes(name.replace("/", " ")) or self.namesakes(name)
        if namesakes and namesakes[0].is_markdown:
            return Landing(namesakes[0].path)
        unread = loose_name(name) in self._unread_names or self._is_unread(name)
        return UNKNOWN if unread or leaves_store(joined(source.folder, name)) else MISSING

    def _is_unread(self, path: str) -> bool:
        snapshot = self._store.snapshot
        forms = (path, _normal(path), unicodedata.normalize("NFD", path))
        return any(map(snapshot.is_unread, forms))

    @cached_property
    def _unread_names(self) -> set[str]:
        names = set(map(loose_name, self._store.snapshot.skipped))
        return names | set(map(without_type, names))

    @cached_property
    def _by_normal_form(self) -> dict[str, str]:
        paths = [path for path in self._documents if not path.isascii()]
        return {_normal(name): path for path in paths for name in (path, path.removesuffix(".md"))}

    @cached_property
    def _by_stem(self) -> dict[str, list[Document]]:
        return grouped(self._live_first, _loose_stem)

    @cached_property
    def _by_field(self) -> dict[str, list[Document]]:
        return grouped(self._live_first, _loose_field)

    @cached_property
    def _by_bare_stem(self) -> dict[str, list[Document]]:
        return grouped(self._live_first, _bare_stem)

    @cached_property
    def _live_first(self) -> list[Document]:
        live = self._store.having(*(role for role in Role if role is not Role.ARCHIVED))
        return [d for d in (*live, *self._store.having(Role.ARCHIVED)) if is_note_file(d.path)]


def grouped(
    documents: Iterable[Document], names_of: Callable[[Document], list[str]]
) -> dict[str, list[Document]]:
    groups: dict[str, list[Document]] = {}
    for document in documents:
        for name in document.derived(names_of):
            if name:
                groups.setdefault(name, []).append(document)
    return groups


def resolver_of(store: Store) -> Resolver:
    return store.derived(Resolver)


def _normal(path: str) -> str:
    return unicodedata.normalize("NFC", path)


def _loose_stem(document: Document) -> list[str]:
    return [loose_name(document.name.removesuffix(ARCHIVED_SUFFIX))]


def _loose_field(document: Document) -> list[str]:
    return [loose_name(document.field("name").replace("/", " "))]


def _bare_stem(document: Document) -> list[str]:
    return [without_type(loose_name(document.name.removesuffix(ARCHIVED_SUFFIX)))]
