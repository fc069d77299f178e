"""Ask a checkout's history. No command writes, or runs a program that the repository names."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from memclean.model.project import Commit
from memclean.sources.checkout import Checkout
from memclean.sources.small_files import small_text
from memclean.system.git import GitError, GitObject, GitObjects, run_git, safe_directories
from memclean.text.secrets import masked
from memclean.text.wording import clipped

MOST_COMMITS = 20_000
MOST_SECONDS = 20
_MOST_BYTES = 2_000_000


class FileChange(NamedTuple):
    status: str
    """A, D, M, R or T, as git has it."""
    path: str
    new_path: str
    """The same as `path` unless the file was renamed."""
    old_blob: str
    new_blob: str
    similarity: int
    """Of a renamed file's two texts, in percent."""


class Repository:
    """A checkout's history at one HEAD. Any question may raise `GitError`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._deadline = 0.0
        self._objects: GitObjects | None = None
        self._found: dict[str, GitObject | None] = {}
        self._contents: dict[str, bytes] = {}

    @contextmanager
    def opened(self) -> Iterator[None]:
        """The questions asked inside share one time limit, and no git process outlives them."""
        self._deadline = time.monotonic() + MOST_SECONDS
        try:
            yield
        finally:
            if self._objects:
                self._objects.close()
            self._objects = None

    def find(self, name: str) -> GitObject | None:
        """A file or folder, by its object id or as `COMMIT:path`."""
        if name not in self._found:
            self._found[name] = self._reader().find(name)
        return self._found[name]

    def contents(self, file: GitObject | None) -> bytes | None:
        """None for a folder, and for a file that is too large to be code or prose."""
        if file is None or file.is_folder or file.size > _MOST_BYTES:
            return None
        if file.id not in self._contents:
            self._contents[file.id] = self._reader().read(file)
        return self._contents[file.id]

    def still_named(self, names: Iterable[str], outside: str | None) -> set[str]:
        """Those of the names that stand in a file at HEAD, leaving out one folder."""
        options = ("-I", "-F", "-o", "-h", "--no-color", "--no-line-number", "--no-column")
        files = ("HEAD", "--", ".", *([f":(exclude,literal){outside}"] if outside else []))
        listed = os.fsencode("".join(f"{name}\n" for name in names))
        arguments = ("grep", *options, "--no-recurse-submodules", "-f", "-", *files)
        return set(os.fsdecode(self._run(*arguments, stdin=listed, accept=(0, 1))).splitlines())

    def files(self) -> list[str]:
        return self._fields("ls-tree", "-r", "-z", "--name-only", "HEAD")

    def commits(self, *paths: str) -> list[str]:
        """Newest first, without merges: their changes show in the commits that they bring."""
        arguments = ("rev-list", "--no-merges", f"--max-count={MOST_COMMITS}", "HEAD", "--", *paths)
        return self._run("--literal-pathspecs", *arguments).decode().split()

    def changes(
        self, commits: Iterable[str], *options: str
    ) -> Iterator[tuple[Commit, list[FileChange]]]:
        """Those commits in which `git diff-tree` finds something with these options."""
        fields = iter(
            self._fields(
                *("--literal-pathspecs", "diff-tree", "--stdin", "--root", "-r", "-z"),
                *("--encoding=UTF-8", "--format=%H %aI %s", *options),
                stdin="".join(f"{commit}\n" for commit in commits).encode(),
            )
        )
        heading = next(fields, None)
        while heading is not None:
            changes = []
            while (field := next(fields, None)) and field.lstrip("\n").startswith(":"):
                *_, old_blob, new_blob, status = field.split()
                path = next(fields)
                new_path = next(fields) if status[0] == "R" else path
                score = int(status[1:] or 0)
                changes.append(FileChange(status[0], path, new_path, old_blob, new_blob, score))
            yield _commit(heading), changes
            heading = field

    def ignored(self, paths: Iterable[str]) -> set[str]:
        listed = b"".join(os.fsencode(f"./{path}\0") for path in paths)
        arguments = ("check-ignore", "--no-index", "-z", "--stdin")
        # It gives up, with 128, at a path that lies behind a symlink.
        return {path[2:] for path in self._fields(*arguments, stdin=listed, accept=(0, 1, 128))}

    def _fields(
        self, *arguments: str, stdin: bytes = b"", accept: tuple[int, ...] = (0,)
    ) -> list[str]:
        return os.fsdecode(self._run(*arguments, stdin=stdin, accept=accept)).split("\0")[:-1]

    def _run(self, *arguments: str, stdin: bytes = b"", accept: tuple[int, ...] = (0,)) -> bytes:
        timeout = round(self._seconds_left() + 0.5)
        arguments = (*self._trust, *arguments)
        try:
            return run_git(self.root, *arguments, stdin=stdin, timeout=timeout, accept=accept)
        except GitError as error:
            if "dubious ownership" not in str(error):
                raise
            reason = f"another user owns {self.root}, and git's safe.directory does not list it"
            raise GitError(reason) from None

    def _reader(self) -> GitObjects:
        self._seconds_left()
        self._objects = self._objects or GitObjects(self.root, self._trust)
        return self._objects

    def _seconds_left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise GitError(f"git took more than {MOST_SECONDS} seconds")
        return left

    @cached_property
    def _trust(self) -> list[str]:
        return safe_directories()


def shallow_edge(checkout: Checkout) -> list[str]:
    """The commits at which a shallow clone's history stops."""
    return (small_text(checkout.common_folder / "shallow") or "").split()


def _commit(heading: str) -> Commit:
    commit_id, stamp, subject = heading.split(" ", 2)
    try:
        when = datetime.fromisoformat(stamp)
    except ValueError:
        return Commit(commit_id, datetime.fromtimestamp(0, UTC), "", is_bulk=True)
    subject = os.fsencode(subject).decode(errors="replace")
    return Commit(commit_id, when, clipped(masked(subject), 100))
