"""What Windows does differently: names, letter case, open files, attributes and junctions."""

import os
import stat
import subprocess
import sys
from contextlib import suppress

import pytest
from msgspec.structs import replace

from memclean.model.errors import Blocked, Refused
from memclean.model.group import Change
from memclean.model.snapshot import Snapshot, StoreFile
from memclean.writer.restore import copy_out
from memclean.writer.writer import Stale
from tests.faults import at_step, checkpoint, watching
from tests.platforms import windows_only
from tests.stores import read_tree
from tests.workbench import Workbench

FILES = {"MEMORY.md": "- a\n- b\n", "a.md": "A\n", "b.md": "B\n"}
ARCHIVE = {"MEMORY.md": "- b\n", "a.md": None, "archive/a.md": "A\n"}
UNUSABLE = [
    "NUL",
    "con.md",
    "aux/a.md",
    "a.md:b",
    "a.md.",
    "a.md ",
    "why?.md",
    "..\\a.md",
    "D:a.md",
]
KILLED_AT_A_STEP = """
import os, signal, sys
from pathlib import Path
from tests.faults import at_step
from tests.workbench import Workbench

bench = Workbench(Path(sys.argv[1]))
group = bench.group({"MEMORY.md": "- b\\n", "a.md": None, "archive/a.md": "A\\n"})
with at_step(int(sys.argv[2]), lambda *_: os.kill(os.getpid(), signal.SIGTERM)):
    bench.attempt(group)
"""


@pytest.fixture
def bench(tmp_path):
    return Workbench(tmp_path / "store", FILES)


def refused(bench, files, reason):
    before = bench.state()
    with pytest.raises(Refused, match=reason):
        bench.attempt(bench.group(files))
    assert (bench.state(), bench.history.entries()) == (before, [])


@pytest.mark.parametrize("path", ["A.md", "Notes/c.md"])
def test_a_name_that_the_disk_takes_for_another_is_refused(bench, path):
    (bench.root / "notes").mkdir()
    if not (bench.root / "NOTES").exists():
        pytest.skip("this disk tells letter case apart")
    refused(bench, {path: "New\n"}, "letter case")


@windows_only
@pytest.mark.parametrize("path", UNUSABLE)
def test_a_name_that_means_something_else_is_neither_written_nor_copied(bench, tmp_path, path):
    refused(bench, {path: "New\n"}, "does not allow the name")
    with pytest.raises(Blocked, match="does not allow the name"):
        copy_out(Snapshot({path: StoreFile(b"New\n")}), tmp_path / "copy")
    assert os.listdir(tmp_path) == ["store"]


@windows_only
def test_names_that_only_start_like_a_device_are_written(bench):
    bench.apply({"console.md": "One\n", "com10.md": "Two\n", ".nul.md": "Three\n"})
    assert len(read_tree(bench.root)) == len(FILES) + 3


@windows_only
@pytest.mark.parametrize("path", ["MEMORY.md", "a.md"])
def test_a_file_that_is_open_even_for_reading_is_refused_until_it_is_closed(bench, path):
    with (bench.root / path).open():
        refused(bench, ARCHIVE, f"has {path} open")
    bench.apply(ARCHIVE)


@windows_only
def test_a_read_only_file_is_refused(bench):
    (bench.root / "a.md").chmod(stat.S_IREAD)
    refused(bench, ARCHIVE, "a.md is left alone: it is read-only")


@windows_only
def test_a_new_read_only_file_is_rolled_back_like_any_other(bench):
    group, before = bench.group({"a.md": None}), bench.state()
    group = replace(group, changes=(*group.changes, Change("c.md", None, b"C\n", 0o444)))

    def save_meanwhile(name, arguments):
        if name == "rename" and arguments[1].name == "c.md":
            bench.append("a.md", "newer\n")

    with watching(save_meanwhile):
        assert bench.attempt(group) == Stale(("a.md",))
    assert bench.state().keys() == before.keys()


@windows_only
def test_a_junction_is_neither_read_nor_written_through(bench, tmp_path):
    import _winapi

    outside, group = Workbench(tmp_path / "outside", {"c.md": "C\n"}), bench.group(ARCHIVE)
    with suppress(OSError):
        _winapi.CreateJunction(str(outside.root), str(bench.root / "archive"))
    if not (bench.root / "archive/c.md").exists():
        pytest.skip("needs junctions")
    assert bench.read().is_unread("archive/c.md")
    assert bench.attempt(group) == Stale(("archive/a.md",))
    assert read_tree(outside.root) == {"c.md": b"C\n"}


@windows_only
def test_permissions_of_its_own_survive_an_edit_and_stop_a_removal(bench):
    import win32security as security

    path, dacl = str(bench.root / "a.md"), security.DACL_SECURITY_INFORMATION

    def permissions():
        found = security.GetFileSecurity(path, dacl)
        return security.ConvertSecurityDescriptorToStringSecurityDescriptor(found, 1, dacl)

    own = security.ConvertStringSecurityDescriptorToSecurityDescriptor("D:P(A;;FA;;;AU)", 1)
    security.SetFileSecurity(path, dacl | security.PROTECTED_DACL_SECURITY_INFORMATION, own)
    if not permissions().startswith("D:P"):
        pytest.skip("needs NTFS permissions")
    refused(bench, ARCHIVE, "permissions of its own")
    bench.apply({"a.md": "Edited\n"})
    assert permissions().replace("PAI", "P") == "D:P(A;;FA;;;AU)"


@windows_only
def test_a_process_that_is_terminated_mid_group_leaves_no_lock_and_is_recovered(bench, tmp_path):
    bench.take()
    before, rewind = bench.state(), checkpoint(bench.root, tmp_path / "start")
    with at_step(0, None) as steps:
        bench.apply(ARCHIVE)
    after, endings = bench.state(), set()
    for number in range(steps.index("link"), len(steps), 2):
        rewind()
        killed = subprocess.run([sys.executable, "-c", KILLED_AT_A_STEP, bench.root, str(number)])
        assert killed.returncode == 15
        assert bench.writer.recover()
        endings.add(is_applied := bool(bench.history.entries()))
        assert bench.state() == (after if is_applied else before)
    assert endings == {False, True}
