"""A private, bare git repository that holds trees of bytes, one parentless commit a ref."""

import hashlib
import os
import re
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path

from memclean.model.errors import Blocked
from memclean.system.git import GitError, GitMissing, run_git

_CONFIG = (
    "core.fsync=all",
    "core.sharedRepository=0600",
    "core.compression=1",
    # Each of these would fold two names into one, or refuse one.
    "core.ignoreCase=false",
    "core.precomposeUnicode=false",
    "core.protectHFS=false",
    "core.protectNTFS=false",
    # One synced pack for each commit, in place of a synced file for each object.
    "fastimport.unpackLimit=0",
)
# What a killed git leaves. A `.keep` file would shield pruned bytes.
_LEFTOVERS = ("*.lock", "refs/*/*.lock", "fast_import_crash_*", "objects/pack/*.keep")
_HALF_PACKS = ("objects/pack/tmp_*", "objects/pack/.tmp-*")
_NEEDS_QUOTING = re.compile(rb'[\x00-\x1f"\\\x7f]')


def blob_id(data: bytes) -> str:
    digest = hashlib.sha1(b"blob %d\0" % len(data), usedforsecurity=False)
    digest.update(data)
    return digest.hexdigest()


class Repository:
    """Whatever changes it must hold the history's lock."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def commit(
        self, ref: str, tree: Mapping[str, bytes], when: datetime, base: str | None = None
    ) -> None:
        """Only what differs from the ref `base` is sent to git."""
        self._create()
        self._remove(_LEFTOVERS)
        stream = [
            b"commit %s\n" % ref.encode(),
            b"committer memclean <> %d +0000\ndata 0\n" % max(when.timestamp(), 0),
        ]
        known: dict[str, str] = {}
        if base:
            known = self.listing(base)
            stream.append(b'M 040000 %s ""\n' % self._git("rev-parse", base + "^{tree}").strip())
        stream += (b"D %s\n" % _quoted(path) for path in sorted(known.keys() - tree.keys()))
        for path, data in tree.items():
            if path not in known or known[path] != blob_id(data):
                stream += (
                    b"M 100644 inline %s\ndata %d\n" % (_quoted(path), len(data)),
                    data,
                    b"\n",
                )
        # With --done, a stream that is cut off makes no ref.
        options = ("--quiet", "--done", "--force", "--depth=0")
        self._git("fast-import", *options, stdin=b"".join([*stream, b"done\n"]))

    def listing(self, ref: str) -> dict[str, str]:
        """The id of each path's blob. A blob that git has lost has an empty id."""
        listing = {}
        for row in self._git("ls-tree", "-r", "-l", "-z", ref).split(b"\0")[:-1]:
            facts, _, path = row.partition(b"\t")
            _, _, blob, size = facts.split()
            listing[os.fsdecode(path)] = blob.decode() if size.isdigit() else ""
        return listing

    def read(self, listing: Mapping[str, str]) -> dict[str, bytes]:
        """The bytes for part or all of a listing, each checked against its id."""
        if not listing:
            return {}
        output = self._git("cat-file", "--batch", stdin="\n".join([*listing.values(), ""]).encode())
        tree = dict(zip(listing, _batch_contents(output), strict=False))
        for path, blob in listing.items():
            if path not in tree or blob_id(tree[path]) != blob:
                raise Blocked(f"{self.folder} is damaged: its copy of {path} cannot be read.")
        return tree

    def copy_from(self, other: "Repository") -> None:
        """Every ref of the other repository, with what it holds."""
        if not other.folder.exists():
            return
        self._create()
        self._remove(_LEFTOVERS)
        if orders := other._git("for-each-ref", "--format=update %(refname) %(objectname)"):
            pack = other._git("pack-objects", "--quiet", "--all", "--window=0", "--stdout")
            self._git("index-pack", "--stdin", stdin=pack)
            self._git("update-ref", "--stdin", stdin=orders)

    def keep_only(self, refs: Collection[str]) -> None:
        """Remove every other ref, and every byte that only those held."""
        if not self.folder.exists():
            return
        self._remove(_LEFTOVERS + _HALF_PACKS)
        present = self._git("for-each-ref", "--format=%(refname)").decode().split()
        orders = "".join(f"delete {ref}\n" for ref in present if ref not in refs)
        self._git("update-ref", "--stdin", stdin=orders.encode())
        self._git("repack", "-a", "-d", "-q", "-n", "--window=0", "--no-write-bitmap-index")
        self._git("prune", "--expire=now")
        packs = (self.folder / "objects/pack").glob("*.pack")
        # With nothing to keep, repack leaves the old packs; and it never sees one with no index.
        for pack in [pack for pack in packs if not refs or not pack.with_suffix(".idx").exists()]:
            self._remove([f"objects/pack/{pack.stem}.*"])

    def _create(self) -> None:
        if self.folder.exists():
            return
        unfinished = self.folder.with_suffix(".new")
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir(0o700)
        Repository(unfinished)._git("init", "--quiet", "--bare", "--template=")
        unfinished.rename(self.folder)

    def _remove(self, patterns: Iterable[str]) -> None:
        for path in [path for pattern in patterns for path in self.folder.glob(pattern)]:
            path.unlink(missing_ok=True)

    def _git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        config = (part for setting in _CONFIG for part in ("-c", setting))
        try:
            return run_git(self.folder, "--git-dir=.", *config, *arguments, stdin=stdin)
        except GitMissing as error:
            raise Blocked(
                f"Snapshots need git, and {error}. Install git; `memclean audit` works without it."
            ) from None
        except GitError as error:
            raise Blocked(
                f"git cannot use the snapshots in {self.folder}: {error}. Check for free space "
                f"and permissions. If they are damaged, move {self.folder.parent} away to start "
                "a new history."
            ) from None


def _quoted(path: str) -> bytes:
    return b'"%s"' % _NEEDS_QUOTING.sub(lambda match: b"\\%03o" % match[0][0], os.fsencode(path))


def _batch_contents(output: bytes) -> Iterator[bytes]:
    """Ends early at an object that is missing."""
    at = 0
    while (end := output.find(b"\n", at)) > 0:
        size = output[at:end].rpartition(b" ")[2]
        if not size.isdigit():
            return
        at = end + 1 + int(size) + 1
        yield output[end + 1 : at - 1]
