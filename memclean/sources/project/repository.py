"""Ask a checkout's history. No command writes, or runs a program that the repository names."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from io import BytesIO
from itertools import accumulate, groupby, pairwise
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from memclean.model.project import STAGED, Commit
from memclean.sources.checkout import Checkout
from memclean.sources.small_files import small_text
from memclean.system.git import Git, GitError, GitObject, safe_directories
from memclean.text.encoding import decode
from memclean.text.secrets import find_secrets
from memclean.text.shown import masked_and_remembered
from memclean.text.wording import clipped

MOST_COMMITS = 20_000
MOST_SECONDS = 20
_MOST_BYTES = 2_000_000
_BYTES_AT_A_TIME = 16_000_000
_SUBJECTS_AT_A_TIME = 100
_NO_DATE = datetime.fromtimestamp(0, UTC)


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
        self._client: Git | None = None
        self._variables = {"GIT_LITERAL_PATHSPECS": "1"}
        self._staged: list[FileChange] = []
        self._found: dict[str, GitObject | None] = {}
        self._contents: dict[GitObject | None, bytes | None] = {}

    @contextmanager
    def opened(self) -> Iterator[None]:
        """The questions asked inside share one time limit, and no git process outlives them."""
        self._deadline = time.monotonic() + MOST_SECONDS
        try:
            yield
        finally:
            if self._client:
                self._client.close()
            self._client = None

    def find(self, name: str) -> GitObject | None:
        """A file or folder, by its object id or as `COMMIT:path`."""
        if name.startswith(f"{STAGED}^:"):
            name = f"HEAD:{name.partition(':')[2]}"
        if name not in self._found:
            self._found[name] = self._git().find(name)
        return self._found[name]

    def find_all(self, blobs: Sequence[str]) -> list[GitObject | None]:
        """Like `find` for each of these ids, in one call."""
        listed = self._fields("cat-file", "--batch-check", stdin=_lines(blobs), end="\n")
        return [
            GitObject(row[0], row[1] == "tree", int(row[2])) if row[2:] else None
            for row in map(str.split, listed)
        ]

    def find_present(self, path: str) -> GitObject | None:
        """A file or folder as it is staged, or else as it is at HEAD."""
        for change in self._staged:
            if change.path == path:
                return self.find(change.new_blob)
            if change.status == "A" and change.path.startswith(f"{path}/"):
                return GitObject(STAGED, is_folder=True, size=1)
        return self.find(f"HEAD:{path}")

    def contents(self, file: GitObject | None) -> bytes | None:
        """Like `read`, for a file that is worth remembering."""
        if file not in self._contents:
            self._contents[file] = self.read(file)
        return self._contents[file]

    def read(self, file: GitObject | None) -> bytes | None:
        """A file's bytes. None for a folder, and for a file too large to be code or prose."""
        return self._git().read(file) if file and _readable(file) else None

    def read_all(self, files: Sequence[GitObject | None]) -> Iterator[bytes]:
        """Like `read` for each of these, in few calls. Empty where that gives None."""
        readable = list(map(_readable, files))
        totals = accumulate(file.size if file else 0 for file in readable)
        batches = (total // _BYTES_AT_A_TIME for total in totals)
        for _, batch in groupby(zip(batches, readable, strict=True), itemgetter(0)):
            some = [file for _, file in batch]
            wanted = _lines(file.id for file in some if file)
            output = BytesIO(self._run("cat-file", "--batch", "--buffer", stdin=wanted))
            for file in some:
                if file and not output.readline().endswith(b" blob %d\n" % file.size):
                    raise GitError(f"git could not read the object {file.id[:7]}")
                yield output.read(file.size + 1)[:-1] if file else b""

    def still_named(self, names: Iterable[str], outside: str | None) -> set[str]:
        """Those of the names that stand in a file at HEAD, leaving out one folder."""
        options = ("-I", "-F", "-o", "-h", "--no-color", "--no-line-number", "--no-column")
        files = ("HEAD", "--", ".", *([f":(exclude,literal){outside}"] if outside else []))
        arguments = ("grep", *options, "--no-recurse-submodules", "-f", "-", *files)
        return set(self._fields(*arguments, stdin=_lines(names), accept=(0, 1), end="\n"))

    def files(self) -> list[str]:
        return self._fields("ls-tree", "-r", "-z", "--name-only", "HEAD")

    def blobs(self) -> Iterator[tuple[str, GitObject]]:
        """Each file at HEAD, with its path."""
        for row in self._fields("ls-tree", "-r", "-z", "--long", "HEAD"):
            _, kind, object_id, size = row.partition("\t")[0].split()
            if kind == "blob":
                # A partial clone has no size for what it lacks, and reading that then fails.
                size = size if size.isdigit() else "0"
                yield row.partition("\t")[2], GitObject(object_id, False, int(size))

    def commits(self, *paths: str, merges: bool = False) -> list[str]:
        """Newest first, and no commit before one that builds on it."""
        options = ("--date-order", f"--max-count={MOST_COMMITS}", *["--no-merges"] * (not merges))
        return self._fields("rev-list", *options, "HEAD", "--", *paths, end="\n")

    def changes(
        self, commits: Iterable[str], *options: str
    ) -> Iterator[tuple[Commit, list[FileChange]]]:
        """Those commits in which `git diff-tree` finds something with these options."""
        commits = list(commits)
        if STAGED in commits:
            yield Commit(STAGED, _NO_DATE, ""), self._staged_changes(*options)
        if made := [commit for commit in commits if commit != STAGED]:
            diffs = dict(self.headed_changes(made, *options))
            yield from zip(as_commits(list(diffs)), diffs.values(), strict=True)

    def recall_secrets(self, cached: Iterable[Commit]) -> None:
        """Read those subjects again whose secrets the cache lacks, since a note may repeat one."""
        if ids := sorted({commit.id for commit in cached if commit.has_secret}):
            list(self.changes(ids, "--always", "--no-renames"))

    def headed_changes(
        self, commits: Iterable[str], *options: str
    ) -> Iterator[tuple[str, list[FileChange]]]:
        """Like `changes`, with each commit's id, date and subject as git gives them."""
        return _diffs(
            self._fields(
                *("diff-tree", "--stdin", "--root", "-r", "-z"),
                *("--encoding=UTF-8", "--format=%H %aI %s", *options),
                stdin=_lines(commits),
            )
        )

    def steps(self, commits: Sequence[str]) -> list[list[FileChange]]:
        """What changes from each commit's tree to the next one's."""
        pairs = (f"{new} {old}" for old, new in pairwise(commits))
        return [changes for _, changes in self.headed_changes(pairs, "--always", "--no-renames")]

    def stage(self, git_folder: Path) -> list[FileChange]:
        """Read what is staged. From here on, it answers to the id `STAGED` like a commit."""
        self._use_hooks_index(git_folder)
        self._staged = self._staged_changes("--no-renames")
        return self._staged

    def staged_files(self, git_folder: Path, folder: str) -> set[str]:
        """The files that the next commit will have in this folder."""
        self._use_hooks_index(git_folder)
        return set(self._fields("ls-files", "-z", "--cached", "--", folder))

    def staged_text(self, path: str) -> str:
        """The text of one of `staged_files`. Secrets are not masked."""
        return decode(self._run("cat-file", "blob", f":0:{path}", stdin=b"")).text

    def _use_hooks_index(self, git_folder: Path) -> None:
        # `git commit --all` stages in a file of its own, which it names to its hooks.
        index = os.path.realpath(os.environ.get("GIT_INDEX_FILE") or git_folder / "index")
        if Path(index).parent == git_folder.resolve():
            self._variables["GIT_INDEX_FILE"] = index

    def _staged_changes(self, *options: str) -> list[FileChange]:
        fields = self._fields("diff-index", "--cached", "-z", *options, "HEAD", "--")
        return next(_diffs([STAGED, *fields]))[1]

    def ignored(self, paths: Iterable[str]) -> set[str]:
        listed = b"".join(os.fsencode(f"./{path}\0") for path in paths)
        arguments = ("check-ignore", "--no-index", "-z", "--stdin")
        # It gives up, with 128, at a path that lies behind a symlink.
        return {path[2:] for path in self._fields(*arguments, stdin=listed, accept=(0, 1, 128))}

    def _fields(
        self, *arguments: str, stdin: bytes = b"", accept: tuple[int, ...] = (0,), end: str = "\0"
    ) -> list[str]:
        return os.fsdecode(self._run(*arguments, stdin=stdin, accept=accept)).split(end)[:-1]

    def _run(self, *arguments: str, stdin: bytes, accept: tuple[int, ...] = (0,)) -> bytes:
        timeout = round(self._seconds_left() + 0.5)
        # Only these two take patterns, or refuse to take paths literally.
        variables = {} if arguments[0] in ("grep", "check-ignore") else self._variables
        try:
            return self._git().run(
                *arguments, stdin=stdin, timeout=timeout, accept=accept, variables=variables
            )
        except GitError as error:
            if "dubious ownership" not in str(error):
                raise
            reason = f"another user owns {self.root}, and git's safe.directory does not list it"
            raise GitError(reason) from None

    def _git(self) -> Git:
        self._seconds_left()
        self._client = self._client or Git(self.root, self._trust)
        return self._client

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


def _readable(file: GitObject | None) -> GitObject | None:
    return None if file is None or file.is_folder or file.size > _MOST_BYTES else file


def _lines(names: Iterable[str]) -> bytes:
    return os.fsencode("".join(f"{name}\n" for name in names))


def _diffs(output: list[str]) -> Iterator[tuple[str, list[FileChange]]]:
    """Read the fields of git's raw diffs, each under a heading."""
    fields = iter(output)
    heading = next(fields, None)
    while heading is not None:
        changes = []
        while (field := next(fields, None)) and field.startswith((":", "\n:")):
            *_, old_blob, new_blob, status = field.split()
            path = next(fields)
            new_path = next(fields) if status[0] == "R" else path
            score = int(status[1:] or 0)
            changes.append(FileChange(status[0], path, new_path, old_blob, new_blob, score))
        yield heading, changes
        heading = field


def as_commits(headings: Sequence[str]) -> Iterator[Commit]:
    """Read the headings of `Repository.headed_changes`."""
    # Nearly all subjects hold no secret, and one search of many is quicker than one of each.
    for start in range(0, len(headings), _SUBJECTS_AT_A_TIME):
        some = headings[start : start + _SUBJECTS_AT_A_TIME]
        subjects = [os.fsencode(one.split(" ", 2)[2]).decode(errors="replace") for one in some]
        is_clean = not find_secrets("\n\n".join(subjects))
        for heading, subject in zip(some, subjects, strict=True):
            shown = subject if is_clean else masked_and_remembered(subject)
            yield _commit(heading, shown, has_secret=shown != subject)


def _commit(heading: str, subject: str, has_secret: bool) -> Commit:
    commit_id, stamp, _ = heading.split(" ", 2)
    try:
        when = datetime.fromisoformat(stamp)
    except ValueError:
        return Commit(commit_id, _NO_DATE, "", is_bulk=True, has_secret=has_secret)
    return Commit(commit_id, when, clipped(subject, 100), has_secret=has_secret)
