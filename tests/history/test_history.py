import os
import subprocess
import sys

import pytest

from memclean.history.history import History
from memclean.model.errors import Blocked
from memclean.model.snapshot import Skipped, Snapshot, StoreFile
from tests.platforms import posix_only
from tests.projects import git
from tests.stores import NOW, read_tree
from tests.workbench import Workbench

AWKWARD = Snapshot(
    {
        "A.md": StoreFile(b"upper\r\n", 0o600, 1.25),
        "a.md": StoreFile(b"\xef\xbb\xbflower\n\0\xff", 0o755, None),
        "caf\u00e9.md": StoreFile(b"composed"),
        "cafe\u0301.md": StoreFile(b"decomposed"),
        "not\udcffutf8.md": StoreFile(b""),
        'a "b"\\\n\t c%20.md': StoreFile(b"done\ndata 3\n"),
        "git~1/manifest.json": StoreFile(b"$Id$"),
        ".gitattributes": StoreFile(b"* text eol=lf ident filter=x\n"),
        ".gitignore": StoreFile(b"*\n"),
    },
    {"pipe": Skipped("it is a FIFO", 2.0)},
    {"git~1": 3.0, "empty": None},
)


@pytest.fixture
def bench(tmp_path):
    return Workbench(tmp_path / "store", {"a.md": "A", "b.md": "B"})


def test_looking_creates_nothing_and_imports_no_dulwich(tmp_path, home):
    program = (
        "import sys, pathlib, memclean.writer.writer as w\n"
        "h = w.History(root := pathlib.Path(sys.argv[1]))\n"
        "assert not (h.snapshots() or h.entries() or h.vanished(w.Snapshot()) or h.prune(0))\n"
        "assert not (w.Writer(root, h).unfinished() or w.Writer(root, h).recover())\n"
        "assert 'dulwich' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program, tmp_path], check=True)
    assert not list(home.iterdir())


def test_a_snapshot_is_exact_whatever_git_is_told(tmp_path, home, monkeypatch):
    hooks, elsewhere = home / "hooks", home / "elsewhere"
    hooks.mkdir()
    elsewhere.mkdir()
    (hooks / "reference-transaction").write_text(f"#!/bin/sh\ntouch {elsewhere}/ran\nexit 1\n")
    (hooks / "reference-transaction").chmod(0o755)
    (home / ".gitconfig").write_text(
        f"[core]\nignorecase=true\nautocrlf=true\nhooksPath={hooks}\n[init]\ntemplateDir={home}\n"
    )
    for name in ("DIR", "OBJECT_DIRECTORY", "WORK_TREE", "COMMON_DIR", "EXEC_PATH"):
        monkeypatch.setenv(f"GIT_{name}", str(elsewhere))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home / ".gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_COUNT", "not a number")
    monkeypatch.setenv("GIT_DEFAULT_HASH", "sha256")
    monkeypatch.setenv("GIT_TRACE", str(elsewhere / "trace"))
    environment = dict(os.environ)
    record = History(tmp_path).take(AWKWARD, "review", NOW)
    assert History(tmp_path).read(record.id) == AWKWARD
    assert not list(elsewhere.iterdir())
    assert os.environ == environment


def test_a_later_snapshot_follows_every_kind_of_change(tmp_path):
    history = History(tmp_path)
    first = history.take(AWKWARD, "review", NOW)
    changed = Snapshot(
        {"A.md/inner.md": StoreFile(b"x"), "git~1": StoreFile(b"y"), "a.md": StoreFile(b"z")}
    )
    for snapshot in (changed, Snapshot(), AWKWARD):
        assert history.read(history.take(snapshot, "review", NOW).id) == snapshot
    assert history.read(first.id) == AWKWARD


def test_a_second_snapshot_stores_only_what_changed(bench):
    (bench.root / "large.md").write_bytes(os.urandom(500_000))
    bench.take()
    bench.append("a.md", "more")
    bench.take()
    assert sum(map(len, read_tree(bench.history.folder).values())) < 520_000


def test_an_unchanged_store_gets_the_same_snapshot(bench):
    assert [bench.take()] == [bench.take()] == bench.history.snapshots()


@posix_only
def test_the_history_is_private(bench):
    bench.apply({"a.md": None})
    folder = bench.history.folder
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())} == {0}


def test_a_snapshot_that_is_gone_is_explained(bench):
    record = bench.take()
    assert bench.history.find(record.id[:4].upper()) == record
    for name in ("ffffffffffff", "", "--all"):
        with pytest.raises(Blocked, match=r"has no snapshot .* pruned"):
            bench.history.read(name)


def test_a_state_folder_that_cannot_be_made_blocks_the_write(bench, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("MEMCLEAN_STATE_DIR", str(tmp_path / "file/state"))
    with pytest.raises(Blocked, match=r"file.state.* cannot be written"):
        bench.attempt(bench.group({"a.md": None}))
    assert bench.read().data("a.md") == b"A"


def test_damaged_bytes_are_never_handed_out(bench):
    (bench.root / "a.md").write_bytes(noise := os.urandom(2_000))
    record = bench.take()
    (pack,) = bench.history.folder.rglob("*.pack")
    pack.chmod(0o600)
    assert noise[:8] in pack.read_bytes()
    pack.write_bytes(pack.read_bytes().replace(noise[1_000:1_008], bytes(8)))
    with pytest.raises(Blocked, match="damaged"):
        bench.history.read(record.id)


def test_a_lost_pack_does_not_spoil_the_next_snapshot(bench):
    bench.take()
    first_pack = list(bench.history.folder.rglob("pack-*"))
    bench.append("a.md", "more")
    bench.take()
    for path in first_pack:
        path.unlink()
    assert bench.history.read(bench.take().id) == bench.read()


def test_a_pack_that_was_cut_short_is_not_relied_on(bench):
    bench.take()
    (pack,) = bench.history.folder.rglob("*.pack")
    pack.write_bytes(pack.read_bytes()[:-30])
    with pytest.raises(Blocked, match="damaged"):
        bench.apply({"a.md": None})
    assert bench.read().data("a.md") == b"A"
    bench.history.prune(0)
    assert bench.history.read(bench.take().id) == bench.read()


def test_git_reads_a_history_and_may_repack_it(bench):
    first = bench.apply({"a.md": None, "sub/c.md": "C"}).snapshot
    repository = (bench.history.state.repository, "--git-dir=.")
    git(*repository, "fsck", "--strict")
    assert git(*repository, "show", f"refs/snapshots/{first}:files/a.md") == "A"
    git(*repository, "gc", "--aggressive")
    bench.undo()
    bench.history.prune(1)
    assert first not in git(*repository, "for-each-ref")
    git(*repository, "fsck", "--strict")
