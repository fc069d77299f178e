"""A note that nothing leads the agent to."""

import posixpath
from collections.abc import Iterator

from memclean.edits.removal import offer_archive
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.duplicates.redundant import reported_copies
from memclean.rules.index.fixes.add_to_index import offer_add_to_index
from memclean.rules.index.fixes.retarget_link import offer_retarget
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.links.reach import is_nested_index, unreached
from memclean.store.store import Role, Store
from memclean.text.file_names import is_index_name
from memclean.text.wording import clipped


def check(store: Store) -> Iterator[Finding[None]]:
    # An index that could not be read may list any note.
    skipped = map(posixpath.basename, store.snapshot.skipped)
    if store.index and not any(map(is_index_name, skipped)):
        # A copy of the project's file is to be archived, not listed, unless the person keeps it.
        copies = reported_copies(store)
        yield from (_finding(store, d) for d in store.derived(unreached) if d.path not in copies)


def _finding(store: Store, document: Document) -> Finding[None]:
    if is_nested_index(document):
        message = "A store of its own, which the index does not lead to."
        return ORPHAN.finding(document.path, message, Severity.INFO)
    if store.role(document) is Role.SUBINDEX:
        return ORPHAN.finding(document.path, "A second-level index that nothing leads to.")
    about = clipped(document.field("description"), 200)
    clues = (Clue(about, "its description"),) if about else ()
    return ORPHAN.finding(document.path, "The index does not lead to it.", evidence=clues)


ORPHAN = Rule(
    name="orphan",
    severity=Severity.WARNING,
    heading="Notes not in the index",
    finds="A note that the agent cannot reach from the index or its instructions, or a schema "
    "page with no entry in index.md.",
    why="Only the index is loaded at the start, so the agent does not know that the note exists.",
    repair="Add it to the index, or to a second-level index if that is full. A note can be "
    "archived instead, but not a schema page.",
    check=check,
    planners=(offer_retarget, offer_add_to_index, offer_archive),
)
