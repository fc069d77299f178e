"""Follow links across the store's border: from notes to the project, and from instructions in."""

import os
import posixpath
from collections.abc import Sequence
from glob import glob
from pathlib import Path
from urllib.parse import unquote

from memclean.model.project import Instructions
from memclean.store.links.graph import graph_of
from memclean.store.links.missing import missing_names
from memclean.store.links.resolver import joined, leaves_store
from memclean.store.store import INDEX_ROLES, MEMORY_ROLES, Store
from memclean.system.folders import is_on_another_share
from memclean.text.file_names import is_project_name
from memclean.text.lazy_regex import lazy_regex

_MOST_FOLDERS = 5_000
_PATH = lazy_regex(r"[\w./~%-]++")


def project_files_linked(root: Path, store: Store) -> frozenset[str]:
    """The targets that land nowhere in the store, but on a file of the project."""
    sources = store.having(*INDEX_ROLES, *MEMORY_ROLES)
    edges = (edge for source in sources for edge in graph_of(store).outbound(source))
    paths = {joined("", e.link.target) for e in edges if e.is_missing and e.link.kind != "wiki"}
    return frozenset(p for p in paths if not leaves_store(p) and os.path.isfile(root / p))


def names_shared(root: Path, store_root: Path, store: Store) -> frozenset[str]:
    """The names of notes that a file at the project's top has too.

    A name such as PLAN.md is also looked for one folder down, where any other may be a backup's.
    """
    names = {note.name for note in store.memories}
    files = [root / name for name in names]
    if usual := set(filter(is_project_name, names)):
        files += [root / file for file in glob("*/*.md", root_dir=root) if Path(file).name in usual]
    return frozenset(
        file.name
        for file in files
        if os.path.isfile(file) and not Path(os.path.realpath(file)).is_relative_to(store_root)
    )


def files_unknown(root: Path, store: Store) -> frozenset[str]:
    """The files that an index names in prose, and that no folder of the project has now."""
    targets = {edge.link.target for edge in missing_names(store)}
    left = set(map(posixpath.basename, targets))
    for number, (_, folders, files) in enumerate(os.walk(root) if left else ()):
        if number == _MOST_FOLDERS or not (left := left.difference(files)):
            return frozenset()
        folders[:] = [name for name in folders if name not in (".git", "node_modules", ".venv")]
    return frozenset(target for target in targets if posixpath.basename(target) in left)


def notes_linked(
    root: Path, store_root: Path, instructions: Sequence[Instructions]
) -> frozenset[str]:
    """The store's files whose paths stand in the instructions, as a link, an import or text."""
    places = set()
    for file in instructions:
        folder = (root / os.path.expanduser(file.name)).parent
        words = {unquote(word).rstrip(".") for word in _PATH.findall(file.text)}
        names = [word for word in words if word.endswith(".md") and word.isprintable()]
        places |= {base / os.path.expanduser(name) for name in names for base in (folder, root)}
    local = (place for place in places if not is_on_another_share(place, root))
    real = (Path(os.path.realpath(place)) for place in local)
    return frozenset(
        p.relative_to(store_root).as_posix() for p in real if p.is_relative_to(store_root)
    )
