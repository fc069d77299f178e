"""Where a repair collects its edits, in memory."""

import posixpath
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count

from msgspec.structs import replace

from memclean.model.errors import Refused
from memclean.model.group import Change, Remark
from memclean.model.snapshot import (
    USUAL_MODE,
    Snapshot,
    StoreFile,
    digest_of,
    folders_above,
    is_store_path,
)
from memclean.store.document import Document
from memclean.store.readable import is_encrypted
from memclean.store.store import Store
from memclean.text.encoding import stand_in_runs
from memclean.text.file_names import folded_name
from memclean.text.quotable import UNREAD
from memclean.text.splice import Splice, spliced
from memclean.text.wording import counted


class Draft:
    """The edits of one repair, in memory.

    Each step sees the steps before it. Any step may raise `Refused`.
    """

    def __init__(self, store: Store, answer: str = "") -> None:
        self.store = store
        self.answer = answer
        """The person's reply to the offer's question."""
        self.remarks: list[Remark] = []
        self.stamps: list[str] = []
        """Clock values in new lines or names, which the group's id leaves out."""
        self.appended: dict[str, str] = {}
        """Text added to a log, by path. It alone stands for that file in the group's id."""
        self.successors: dict[str, str] = {}
        """By the path of a note that went, the note that takes its place."""
        self._relied_on: set[str] = set()
        self._changes: dict[str, Change] = {}
        self._names: set[str] = set()
        self._documents: dict[str, Document] = {}

    def exists(self, path: str) -> bool:
        change = self._changes.get(path)
        return change.after is not None if change else path in self.store.documents

    def document(self, path: str) -> Document:
        if not self.exists(path):
            raise Refused(f"{path} is not there, or could not be read")
        return self._documents.get(path) or self.store.documents[path]

    def splice(self, path: str, splices: Iterable[Splice]) -> None:
        """Edit a file at offsets of `self.document(path)`."""
        self.write(path, spliced(self.document(path).source, splices))

    def write(self, path: str, text: str) -> None:
        """Replace a file's text, keeping its encoding, line ends and missing last newline."""
        document = self.document(path)
        if document.decoded.is_binary:
            raise Refused(f"{path} is not a text file")
        if is_encrypted(document):
            raise Refused(f"{path} holds only encrypted or encoded data")
        if document.source and not document.source.endswith("\n"):
            text = text.removesuffix("\n")
        with _naming(path):
            data = document.decoded.respell(text)
        self.write_bytes(path, data)

    def write_bytes(self, path: str, data: bytes) -> None:
        self._refuse_misread_text(path, self.document(path).file.data, data)
        self._overwrite(path, data)

    def re_encode(self, path: str, text: str) -> None:
        """Save a file as UTF-8. `text` has the file's own line ends."""
        self._overwrite(path, text.encode())

    def create(self, path: str, data: bytes, mode: int | None = None) -> None:
        self._refuse_misread_text(path, b"", data)
        self._add(Change(path, None, data, mode))

    def copy(self, file: StoreFile, path: str) -> None:
        """Make a file that has another's bytes, mode and age."""
        self._add(Change(path, None, file.data, file.mode, file.mtime))

    def move(self, path: str, new_path: str) -> None:
        self.copy(self.document(path).file, new_path)
        self.delete(path)

    def delete(self, path: str) -> None:
        self.document(path)
        self._put(Change(path, self.store.snapshot.data(path), None))

    def rely_on(self, *paths: str) -> None:
        """Note that the repair is right only while these files stay as they are, or missing."""
        self._relied_on.update(paths)

    def is_free(self, path: str) -> bool:
        name = folded_name(path)
        taken = name in self.store.derived(_taken_names) or name in self._names
        return not taken and not self.store.snapshot.is_unread(path)

    def free_path(self, path: str) -> str:
        """`path`, or `path` with the lowest number that makes it a new name."""
        if self.store.snapshot.is_unread(folder := posixpath.dirname(path)):
            raise Refused(f"{folder} was not read, so nothing can be put there")
        return next(filter(self.is_free, numbered_names(path)))

    @property
    def changes(self) -> tuple[Change, ...]:
        return tuple(change for change in self._changes.values() if change.before != change.after)

    @property
    def relies_on(self) -> tuple[tuple[str, str | None], ...]:
        unwritten = sorted(self._relied_on - {change.path for change in self.changes})
        return tuple((path, digest_of(self.store.snapshot.data(path))) for path in unwritten)

    def _overwrite(self, path: str, data: bytes) -> None:
        before = self.document(path).file.data
        self._put(replace(self._changes.get(path, Change(path, before, None)), after=data))

    def _refuse_misread_text(self, path: str, before: bytes, after: bytes) -> None:
        """Refuse new text that comes from a file of unknown encoding."""
        has_unread = after.count(UNREAD.encode()) > before.count(UNREAD.encode())
        has_strays = stand_in_runs(after) > stand_in_runs(before)
        if has_strays or (has_unread and self.store.derived(_has_uncertain)):
            raise Refused(f"{path} would get text from a file that is not UTF-8; re-encode that")

    def _add(self, change: Change) -> None:
        if not is_store_path(change.path):
            raise Refused(f"{change.path} is not a path inside the store")
        for folder in reversed(folders_above(change.path)):
            if self.exists(folder):
                raise Refused(f"{folder} is a file, so nothing can be put there")
        if not self.is_free(change.path):
            raise Refused(f"the name {change.path} is taken")
        self._put(change)

    def _put(self, change: Change) -> None:
        self._changes[change.path] = change
        self._names.add(folded_name(change.path))
        if change.after is not None:
            known = self.store.snapshot.files.get(change.path)
            file = StoreFile(change.after, change.mode or USUAL_MODE, change.mtime)
            file = replace(known, data=change.after) if known else file
            self._documents[change.path] = Document(change.path, file)


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None


def numbered_names(path: str) -> Iterator[str]:
    """a.md, a-2.md, a-3.md and so on."""
    stem, suffix = posixpath.splitext(path)
    return (f"{stem}-{number}{suffix}" if number > 1 else path for number in count(1))


def _has_uncertain(store: Store) -> bool:
    return any(document.decoded.is_uncertain for document in store.documents.values())


def _taken_names(store: Store) -> set[str]:
    snapshot = store.snapshot
    return set(map(folded_name, [*snapshot.files, *snapshot.skipped, *snapshot.folders]))


def file_remarks(snapshot: Snapshot, changes: Iterable[Change]) -> Iterator[str]:
    """What a write does that its diff cannot show: to a hard link, or a read-only file."""
    for change in changes:
        if (file := snapshot.files.get(change.path)) is None:
            continue
        if file.hard_links > 1:
            others = counted(file.hard_links - 1, "other name")
            yield (
                f"{change.path} is a hard link. This breaks the link: the old text stays under "
                f"its {others}, and undo does not link them again."
            )
        if not file.mode & stat.S_IWUSR:
            fate = "removed" if change.after is None else "replaced"
            yield f"{change.path} is read-only, and is {fate} all the same."
