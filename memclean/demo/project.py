"""Give a demo's project a git history, without the git program or its config."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from dulwich.index import commit_tree
from dulwich.objects import Blob, Commit
from dulwich.refs import HEADREF
from dulwich.repo import Repo

_FILE_MODE = 0o100644


def commit(project: Path, files: Sequence[Path], message: str, when: datetime) -> None:
    """Add a commit that holds exactly these files."""
    is_new = not (project / ".git").exists()
    with Repo.init(project, default_branch=b"main") if is_new else Repo(project) as repository:
        entries = []
        for file in files:
            blob = Blob.from_string(file.read_bytes())
            repository.object_store.add_object(blob)
            entries.append((file.relative_to(project).as_posix().encode(), blob.id, _FILE_MODE))
        new = Commit()
        new.tree = commit_tree(repository.object_store, entries)
        new.parents = [] if is_new else [repository.head()]
        new.author = new.committer = b"Demo <demo@example.com>"
        new.author_time = new.commit_time = int(when.timestamp())
        new.author_timezone = new.commit_timezone = 0
        new.message = message.encode()
        repository.object_store.add_object(new)
        repository.refs[HEADREF] = new.id
