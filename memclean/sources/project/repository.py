"""Ask a checkout's history. Only plumbing commands run, and none of them writes."""

import os
import time
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from memclean.model.project import Commit
from memclean.sources.checkout import Checkout
from memclean.sources.small_files import small_text
from memclean.system.git import GitError, run_git
from memclean.text.secrets import masked
from memclean.text.wording import clipped

MOST_COMMITS = 20_000
MOST_SECONDS = 20


class FileChange(NamedTuple):
    status: str
    """A, D, M, R or T, as git has it."""
    path: str
    new_path: str
    """The same as `path` unless the file was renamed."""
    old_blob: str
    new_blob: str


class Repository:
    """All its questions share one time limit. Any may raise `GitError`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._seconds_left: float = MOST_SECONDS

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
                changes.append(FileChange(status[0], path, new_path, old_blob, new_blob))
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
        if self._seconds_left <= 0:
            raise GitError(f"git took more than {MOST_SECONDS} seconds")
        started = time.monotonic()
        try:
            timeout = round(self._seconds_left + 0.5)
            return run_git(self.root, *arguments, stdin=stdin, timeout=timeout, accept=accept)
        finally:
            self._seconds_left -= time.monotonic() - started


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
