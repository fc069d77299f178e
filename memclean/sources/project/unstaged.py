"""The notes that an index about to be committed links to, and that the commit would lack."""

import os
from pathlib import Path

from memclean.sources.checkout import Checkout
from memclean.sources.project.repository import Repository
from memclean.store.links.graph import graph_of
from memclean.store.store import INDEX_ROLES, Store


def is_in_hook() -> bool:
    """git sets the first variable for its commit hooks, and `pre-commit run` sets the second."""
    return bool(os.environ.get("GIT_INDEX_FILE") or os.environ.get("PRE_COMMIT"))


def unstaged_links(
    checkout: Checkout, store_root: Path, store: Store, repository: Repository
) -> frozenset[tuple[str, str]]:
    """Each index with a file that its staged text links to, and that git does not have."""
    folder = store_root.relative_to(checkout.root)
    staged = repository.staged_files(checkout.git_folder, folder.as_posix())
    present = {path for path in store.documents if (folder / path).as_posix() in staged}
    links: set[tuple[str, str]] = set()
    for index in (index for index in store.having(*INDEX_ROLES) if index.path in present):
        edges = graph_of(store).outbound(index)
        if lacking := [(e.link, e.path) for e in edges if e.path and e.path not in present]:
            text = repository.staged_text((folder / index.path).as_posix())
            links.update(
                (index.path, path)
                for link, path in lacking
                if path in store.documents and index.source[link.start : link.end] in text
            )
    return frozenset(links)
