"""The commits that wrote each note, for a store that is kept in git."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from memclean.language.similarity.words import Words, words_of
from memclean.model.project import Commit
from memclean.sources.checkout import Checkout
from memclean.sources.project.repository import Repository, shallow_edge
from memclean.store.document import Document
from memclean.system.git import GitError
from memclean.text.encoding import decode, for_digest
from memclean.text.file_names import is_markdown
from memclean.text.frontmatter.faults import mended
from memclean.text.frontmatter.header import read_header
from memclean.text.lazy_regex import lazy_regex

# More Markdown files than this in one commit, the index included, were not written that day.
_MOST_IN_A_SITTING = 4
_POINTER = lazy_regex(
    r"\]\([^()\s]{0,500}+\)|\[\[[^\]|\n]{0,200}+|(?<![\w./-])(?:[\w.-]*+/)++[\w-]*+\.[\w.]++"
)


class NoteHistory(Struct):
    commits: dict[str, tuple[Commit, ...]] = field(default_factory=dict)
    """By store path, oldest first."""
    blobs: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The text that each of those commits gave the note, by object id."""
    writings: dict[str, tuple[Commit, ...]] = field(default_factory=dict)
    """`commits` up to the last that changed the note's words, and not just its form."""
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
    for path, commits in history.commits.items():
        history.writings[path] = commits[: _last_writing(history.blobs[path], repository) + 1]
    return history


def _last_writing(blobs: tuple[str, ...], repository: Repository) -> int:
    """The position of the oldest version since which only the note's form has changed."""
    at = len(blobs) - 1
    # Once git's time is up, every commit counts.
    with suppress(GitError):
        new = _wording(blobs[at], repository) if at else None
        while at and new and (old := _wording(blobs[at - 1], repository)):
            # A description that was missing is taken from what the store already said.
            if old.body != new.body or old.description not in ((), new.description):
                break
            at, new = at - 1, old
    return at


class _Wording(NamedTuple):
    description: Words
    body: Words


def _wording(blob: str, repository: Repository) -> _Wording | None:
    """The words of a note's description and body, in one version.

    Without what a repair may change: the rest of the header, markup, link targets and paths.
    """
    if (data := repository.contents(repository.find(blob))) is None:
        return None
    text = mended(for_digest(decode(data).text))
    header = read_header(text)
    parts = (header.value("description"), text[header.body_start :]) if header else ("", text)
    return _Wording(*(words_of(_POINTER.sub(" ", part)) for part in parts))


def _is_blob(data: bytes, blob: str) -> bool:
    """git may have given the checked-out file other line ends."""
    algorithm = "sha1" if len(blob) == 40 else "sha256"
    return any(
        hashlib.new(algorithm, b"blob %d\0%b" % (len(form), form)).hexdigest() == blob
        for form in (data, data.replace(b"\r\n", b"\n"))
    )
