import errno
import os
import time

import pytest

from memclean.model.errors import Blocked
from memclean.model.snapshot import Scope, StoreFile
from memclean.sources import folder, listing
from memclean.sources.folder import read_folder
from tests.platforms import IS_WINDOWS
from tests.stores import WRITTEN, write_tree


@pytest.fixture
def root(tmp_path):
    return write_tree(tmp_path / "store", {"a.md": "A\r\n", "sub/b.md": b"\xff"})


def read(root, previous=None):
    return read_folder(root, Scope(), previous)


def refuse(monkeypatch, function, name):
    """A permission error, also for root."""
    real = getattr(os, function)

    def refusing(path, *arguments, **options):
        if os.path.basename(path) == name:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, *arguments, **options)

    monkeypatch.setattr(os, function, refusing)


def test_it_reads_bytes_modes_and_times(root):
    (root / "a.md").chmod(0o400)
    snapshot, mode = read(root), 0o444 if IS_WINDOWS else 0o400
    assert snapshot.files["a.md"] == StoreFile(b"A\r\n", mode, WRITTEN.timestamp())
    assert (list(snapshot.files), list(snapshot.folders)) == (["a.md", "sub/b.md"], ["sub"])


def test_locks_git_and_memcleans_own_files_are_no_part_of_a_store(root, monkeypatch):
    monkeypatch.setenv("MEMCLEAN_STATE_DIR", str(root / "state"))
    names = [".consolidate-lock", "MEMORY.md.lock", ".git/HEAD", "sub/.git", "state/history.json"]
    write_tree(root, dict.fromkeys([*names, ".memclean-0af-1.old", "lock.md", "uv.lock"], ""))
    snapshot = read(root)
    assert list(snapshot.files) == ["a.md", "lock.md", "sub/b.md", "uv.lock"]
    assert not snapshot.skipped


def test_only_the_scope_is_read(root):
    os.mkfifo(root / "pipe")
    snapshot = read_folder(root, Scope(lambda _: False, lambda path: path.endswith(".md")))
    assert (list(snapshot.files), list(snapshot.folders), snapshot.skipped) == (
        ["a.md"],
        ["sub"],
        {},
    )


def test_what_cannot_be_read_is_skipped_with_its_reason_and_time(root, monkeypatch, tmp_path):
    with (root / "huge.md").open("wb") as huge:
        huge.truncate(4 * 1024**3)
    os.mkfifo(root / "pipe.md")
    (root / "loop").symlink_to("loop")
    (root / "up").symlink_to(tmp_path)
    refuse(monkeypatch, "open", "a.md")
    refuse(monkeypatch, "scandir", "sub")
    snapshot = read(root)
    assert {path: skip.reason for path, skip in snapshot.skipped.items()} == {
        "a.md": "it cannot be read: Permission denied",
        "huge.md": "it is 4,096.0 MB; the limit for a file is 8 MB",
        "loop": "it is a symbolic link, and links are not followed",
        "pipe.md": "it is a FIFO, socket or device, not a regular file",
        "sub": "it cannot be read: Permission denied",
        "up": "it is a symbolic link, and links are not followed; "
        f"to check what it leads to, name {tmp_path} as PATH",
    }
    assert all(skip.mtime for skip in snapshot.skipped.values())
    assert not snapshot.files
    assert snapshot.is_unread("sub/b.md")


def test_a_file_that_turns_into_a_fifo_after_the_listing_is_skipped(root):
    def swap(*_):
        (root / "a.md").unlink()
        os.mkfifo(root / "a.md")

    assert "Not a regular file" in read_folder(root, Scope(), None, swap).skipped["a.md"].reason


def test_a_folder_past_the_depth_limit_is_skipped(root):
    write_tree(root, {"d/" * 32 + "in.md": "", "d/" * 33 + "out.md": ""})
    snapshot = read(root)
    assert "d/" * 32 + "in.md" in snapshot.files
    assert snapshot.is_unread("d/" * 33 + "out.md")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_markdown_past_the_line_limit_is_skipped(root, end):
    write_tree(root, {"at.md": end * 100_000, "past.md": end * 100_001, "log.txt": end * 100_001})
    reasons = {path: skip.reason for path, skip in read(root).skipped.items()}
    assert reasons == {"past.md": "it is over the limit of 100,000 lines"}


def test_large_attachments_give_way_to_notes(root, monkeypatch):
    monkeypatch.setattr(folder, "MOST_OTHER_BYTES", 100)
    write_tree(root, {"a.png": "x" * 90, "b.json": "x" * 20, "long.md": "x" * 200})
    assert list(read(root).skipped) == ["a.png"]


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [
        (listing, "MOST_ENTRIES", "more than 2 files"),
        (folder, "MOST_MARKDOWN_BYTES", "of Markdown"),
    ],
)
def test_a_store_past_a_limit_is_refused_before_a_file_is_opened(
    root, monkeypatch, module, limit, message
):
    monkeypatch.setattr(module, limit, 2)
    monkeypatch.setattr(folder, "read_regular", None)
    with pytest.raises(Blocked, match=message):
        read(root)


def test_ninety_notes_of_two_megabytes_are_refused_with_the_limit(root, monkeypatch):
    for number in range(90):
        with (root / f"{number}.md").open("wb") as long:
            long.truncate(2 * 1024**2)
    monkeypatch.setattr(folder, "read_regular", None)
    with pytest.raises(Blocked, match=r"180 MB of Markdown; the limit for a store is \d+ MB"):
        read(root)


def test_the_home_folder_and_a_missing_one_are_refused(home, tmp_path):
    with pytest.raises(Blocked, match="home or root folder"):
        read(home)
    with pytest.raises(Blocked, match=r"gone cannot be read: .*(No such|not f)"):
        read(tmp_path / "gone")


def test_a_store_that_is_a_link_is_read(root, tmp_path):
    (tmp_path / "link").symlink_to(root)
    assert read(tmp_path / "link") == read(root)


@pytest.fixture
def settled(monkeypatch):
    """As if the files had been written a while ago."""
    later = time.time_ns() + 10**10
    monkeypatch.setattr(time, "time_ns", lambda: later)


def test_a_second_read_opens_only_what_changed(root, monkeypatch, settled):
    first = read(root)
    (root / "sub/b.md").write_text("Changed")
    refuse(monkeypatch, "open", "a.md")
    second = read(root, first)
    assert second.files["a.md"] is first.files["a.md"]
    assert second.data("sub/b.md") == b"Changed"


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(root):
    first = read(root)
    write_tree(root, {"a.md": "Z\r\n"})
    second = read(root, first)
    assert second.data("a.md") == b"Z\r\n"
    assert second.files["sub/b.md"] is first.files["sub/b.md"]


def test_hard_links_are_counted_but_do_not_make_a_file_differ(root, tmp_path):
    first = read(root)
    (tmp_path / "other-name.md").hardlink_to(root / "a.md")
    second = read(root, first)
    assert (first.files["a.md"].hard_links, second.files["a.md"].hard_links) == (1, 2)
    assert first == second
    assert [path for path, file in first.files.items() if file != second.files[path]] == []
