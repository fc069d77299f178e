"""A private, bare git repository that holds trees of bytes, one parentless commit a ref.

It is read and written with dulwich, so neither a git program nor any git config has a say.
"""

import os
import shutil
import stat
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from dulwich.objects import Blob, Commit, ObjectID, ShaFile, Tree
from dulwich.refs import DiskRefsContainer, Ref

from memclean.history.packs import Packs, write_pack
from memclean.model.errors import Blocked
from memclean.system.atomic import cause_of, make_private_folder, write_private
from memclean.system.native import remove_file, sync_folder

_NEW_REPOSITORY = {
    "HEAD": b"ref: refs/heads/master\n",
    "config": b"[core]\n\trepositoryformatversion = 0\n\tbare = true\n",
}
# What a killed writer leaves, whether that was this release or git under an earlier one.
_LEFTOVERS = ("*.lock", "refs/*/*.lock", "refs/*/.*.tmp", "fast_import_crash_*")


class BareRepository:
    """A bare git repository of trees of bytes.

    Whatever changes it must hold the history's lock. Every failure is `Blocked`.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._pack_folder = folder / "objects/pack"

    def commit(self, ref: str, files: Mapping[str, bytes], when: datetime) -> None:
        """Store the files under the ref, writing only the objects that are new."""
        with self._opened() as packs:
            self._create()
            objects: list[ShaFile] = []
            commit = _commit_of(_tree_of(files, objects), when)
            new = {one.id: one for one in (*objects, commit) if one.id not in packs}
            write_pack(self._pack_folder, new.values(), len(new))
            write_private(self.folder / ref, commit.id + b"\n")

    def listing(self, ref: str) -> dict[str, str]:
        """Return the id of each path's blob. A blob that is lost has an empty id."""
        with self._opened() as packs:
            blobs = _blobs_in(packs, _tree_id(packs, self._refs()[Ref(ref.encode())]))
            return {path: blob.decode() if blob in packs else "" for path, blob in blobs}

    def read(self, listing: Mapping[str, str]) -> dict[str, bytes]:
        """Return the bytes for part or all of a listing, each checked against its id."""
        ids = {path: ObjectID(blob.encode()) for path, blob in listing.items()}
        with self._opened() as packs:
            data = {one: packs[one].as_raw_string() for one in packs.in_reading_order(ids.values())}
        return {path: data[blob] for path, blob in ids.items()}

    def copy_from(self, other: "BareRepository") -> None:
        """Copy every ref of the other repository, with what it holds."""
        if not other.folder.exists():
            return
        with other._opened() as packs:
            refs = other._refs().as_dict()
            self._create()
            self._pack_all(packs, refs.values())
            for ref, commit in refs.items():
                write_private(self.folder / ref.decode(), commit + b"\n")

    def keep_only(self, kept: Collection[str]) -> None:
        """Remove every other ref, and every byte that only those held."""
        if not self.folder.exists():
            return
        with self._opened() as packs:
            for leftover in [path for pattern in _LEFTOVERS for path in self.folder.glob(pattern)]:
                remove_file(leftover)
            refs = self._refs()
            for ref in refs.allkeys() - {b"HEAD", *(name.encode() for name in kept)}:
                refs.remove_if_equals(ref, None)
            for folder in self.folder.glob("refs/**/"):
                sync_folder(folder)
            new = self._pack_all(packs, refs.as_dict().values())
            packs.close()
            # By name, an index goes before its pack, which then no longer counts.
            for path in sorted((self.folder / "objects").rglob("*")):
                if path.is_file() and path not in new:
                    remove_file(path)
            sync_folder(self._pack_folder)

    def _pack_all(self, packs: Packs, commits: Iterable[ObjectID]) -> list[Path]:
        ids = packs.in_reading_order(_reachable(packs, commits))
        return write_pack(self._pack_folder, (packs[one] for one in ids), len(ids))

    def _create(self) -> None:
        if self.folder.exists():
            return
        unfinished = self.folder.with_suffix(".new")
        shutil.rmtree(unfinished, ignore_errors=True)
        for name in ("objects/pack", "refs"):
            make_private_folder(unfinished / name)
        for name, data in _NEW_REPOSITORY.items():
            write_private(unfinished / name, data)
        unfinished.rename(self.folder)
        sync_folder(self.folder.parent)

    def _refs(self) -> DiskRefsContainer:
        return DiskRefsContainer(self.folder)

    @contextmanager
    def _opened(self) -> Iterator[Packs]:
        try:
            with closing(Packs(self._pack_folder)) as packs:
                yield packs
        except OSError as error:
            raise Blocked(
                f"The snapshots in {self.folder} cannot be used: {cause_of(error)}."
            ) from None
        except Exception:
            # dulwich has no common error: damage comes as zlib's, struct's, an assertion and more.
            raise Blocked(
                f"{self.folder} is damaged: something that it should hold cannot be read. "
                f"Move {self.folder.parent} away to start a new history."
            ) from None


def _commit_of(tree: ObjectID, when: datetime) -> Commit:
    commit = Commit()
    commit.tree, commit.message = tree, b""
    commit.author = commit.committer = b"memclean <>"
    commit.author_time = commit.commit_time = max(int(when.timestamp()), 0)
    commit.author_timezone = commit.commit_timezone = 0
    return commit


def _tree_of(files: Mapping[str, bytes], objects: list[ShaFile]) -> ObjectID:
    """Build the tree of these files, adding it and all that it holds to `objects`."""
    tree = Tree()
    folders: dict[str, dict[str, bytes]] = defaultdict(dict)
    for path, data in files.items():
        name, _, rest = path.partition("/")
        if rest:
            folders[name][rest] = data
        else:
            objects.append(blob := Blob.from_string(data))
            tree.add(os.fsencode(name), stat.S_IFREG | 0o644, blob.id)
    for name, inside in folders.items():
        tree.add(os.fsencode(name), stat.S_IFDIR, _tree_of(inside, objects))
    objects.append(tree)
    return tree.id


def _tree_id(packs: Packs, commit_id: ObjectID) -> ObjectID:
    commit = packs[commit_id]
    assert isinstance(commit, Commit)
    return ObjectID(commit.tree)


def _entries(packs: Packs, tree_id: ObjectID) -> list[tuple[str, bool, ObjectID]]:
    """List each entry's name, whether it is a folder, and its id."""
    tree = packs[tree_id]
    assert isinstance(tree, Tree)
    return [(os.fsdecode(name), stat.S_ISDIR(mode), one) for name, mode, one in tree.items()]


def _blobs_in(packs: Packs, tree_id: ObjectID, prefix: str = "") -> Iterator[tuple[str, ObjectID]]:
    for name, is_folder, object_id in _entries(packs, tree_id):
        if is_folder:
            yield from _blobs_in(packs, object_id, f"{prefix}{name}/")
        else:
            yield prefix + name, object_id


def _reachable(packs: Packs, commits: Iterable[ObjectID]) -> set[ObjectID]:
    found = set(commits)
    trees = {_tree_id(packs, commit) for commit in found}
    while trees:
        found.add(tree := trees.pop())
        for _, is_folder, object_id in _entries(packs, tree):
            if object_id not in found:
                (trees if is_folder else found).add(object_id)
    return found
