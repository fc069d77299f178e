"""Every commit of a checkout, with the paths that it changed and the pull request it merged."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from memclean.model.evidence import Progress
from memclean.model.project import Commit, Merge
from memclean.sources.project.repository import FileChange, Repository, as_commits
from memclean.text.lazy_regex import lazy_regex

_AT_A_TIME = 2_000
# As GitHub, Gitea, Azure and Bitbucket word a merge. A squash only ends in the number.
_MERGE = lazy_regex(
    r"(?:Merge pull request (?:#|'.*' \(#)|Merged? PR #?|Merged in .*\(pull request #)(\d{1,7})\b"
)
_SQUASH = lazy_regex(r"\(#(\d{1,7})\)\Z")


class Logged(Struct, frozen=True, array_like=True, gc=False):
    """One commit, in the form in which it is cached."""

    commit: Commit
    paths: tuple[str, ...]
    """All that it added, changed or deleted. A merge has none: they show in what it brings."""
    deleted: tuple[str, ...]
    """Also those that it renamed."""
    number: int = 0
    """Of the pull request that its subject names."""
    says_merge: bool = False


def read_log(repository: Repository, known: Sequence[Logged], progress: Progress) -> list[Logged]:
    """Return the log, newest first. git is asked only about the commits that are not `known`."""
    by_id = {entry.commit.id: entry for entry in known}
    ids = repository.commits(merges=True)
    new = [commit_id for commit_id in ids if commit_id not in by_id]
    for done in range(0, len(new), _AT_A_TIME):
        progress("Reading the project's history", done, len(new))
        some = new[done : done + _AT_A_TIME]
        diffs = dict(repository.headed_changes(some, "--always", "--no-renames"))
        for commit, heading in zip(as_commits(list(diffs)), diffs, strict=True):
            by_id[commit.id] = logged(commit, diffs[heading], heading.split(" ", 2)[2])
    return [by_id[commit_id] for commit_id in ids]


def logged(commit: Commit, changes: Sequence[FileChange], subject: str = "") -> Logged:
    """Make a commit's log entry. `subject` is the whole one, where the commit's is cut short."""
    merge = _MERGE.match(subject)
    named = merge or _SQUASH.search(subject)
    paths = tuple(change.path for change in changes)
    deleted = tuple(change.path for change in changes if change.status == "D")
    return Logged(commit, paths, deleted, int(named[1]) if named else 0, bool(merge))


def merges_in(log: Iterable[Logged]) -> dict[int, Merge]:
    """Return the merged pull requests by number."""
    naming: dict[int, list[Logged]] = defaultdict(list)
    for entry in log:
        if entry.number:
            naming[entry.number].append(entry)
    merges = {}
    for number, entries in naming.items():
        # A number that ends several subjects is an issue's, or that of a branch still at work.
        entries = [entry for entry in entries if entry.says_merge][:1] or entries
        if len(entries) == 1:
            merges[number] = Merge(entries[0].commit, entries[0].says_merge)
    return merges


def work_in(log: Iterable[Logged], store_folder: str | None) -> tuple[Commit, ...]:
    """Return the commits that changed something outside the store, oldest first."""
    inside = f"{store_folder}/" if store_folder else "/"
    work = [e.commit for e in log if not all(path.startswith(inside) for path in e.paths)]
    # Of commits made in the same second, the parent stays first.
    work.reverse()
    return tuple(sorted(work, key=lambda commit: commit.when.timestamp()))


def commits_changing(log: Iterable[Logged], paths: Iterable[str]) -> Mapping[str, list[Commit]]:
    """Return the commits that changed each of these files, newest first."""
    commits: dict[str, list[Commit]] = {path: [] for path in paths}
    wanted = set(commits)
    for entry in log if wanted else ():
        for path in wanted.intersection(entry.paths):
            commits[path].append(entry.commit)
    return commits
