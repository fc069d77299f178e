"""The commits that wrote each note, for a store that is kept in git."""

import hashlib
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from memclean.model.project import Commit
from memclean.sources.checkout import Checkout
from memclean.sources.project.repository import Repository, shallow_edge
from memclean.store.document import Document
from memclean.text.file_names import is_markdown

# More Markdown files than this in one commit, the index included, were not written that day.
_MOST_IN_A_SITTING = 4


class NoteHistory(Struct):
    commits: dict[str, tuple[Commit, ...]] = field(default_factory=dict)
    """By store path, oldest first."""
    blobs: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The text that each of those commits gave the note, by object id."""
    renames: dict[str, str] = field(default_factory=dict)
    """Where each renamed note is now, by its old path."""

    def is_edited_since(self, note: Document) -> bool:
        blobs = self.blobs.get(note.path)
        return blobs is not None and not _is_blob(note.file.data, blobs[-1])


def read_note_history(checkout: Checkout, store_root: Path, repository: Repository) -> NoteHistory:
    folder = store_root.relative_to(checkout.root).as_posix()
    prefix = "" if folder == "." else f"{folder}/"
    edge = shallow_edge(checkout)
    history = NoteHistory()
    former_names: dict[str, tuple[str, ...]] = {}
    oldest_first = reversed(repository.commits(folder))
    for commit, changes in repository.changes(oldest_first, "-M100%", "--", folder):
        written = [c for c in changes if c.status in "AM" and c.old_blob != c.new_blob]
        notes = sum(is_markdown(change.path) for change in written)
        if notes > _MOST_IN_A_SITTING or commit.id in edge:
            commit = replace(commit, is_bulk=True)
        for change in changes:
            old, path = (name.removeprefix(prefix) for name in (change.path, change.new_path))
            earlier, blobs = history.commits.pop(old, ()), history.blobs.pop(old, ())
            names = former_names.pop(old, ())
            if change.status != "D":
                former_names[path] = (*names, old) if change.status == "R" else names
                is_written = change.old_blob != change.new_blob or not earlier
                history.commits[path] = (*earlier, commit) if is_written else earlier
                history.blobs[path] = (*blobs, change.new_blob) if is_written else blobs
    history.renames = {old: path for path, names in former_names.items() for old in names}
    return history


def _is_blob(data: bytes, blob: str) -> bool:
    """git may have given the checked-out file other line ends."""
    algorithm = "sha1" if len(blob) == 40 else "sha256"
    return any(
        hashlib.new(algorithm, b"blob %d\0%b" % (len(form), form)).hexdigest() == blob
        for form in (data, data.replace(b"\r\n", b"\n"))
    )
