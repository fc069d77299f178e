from datetime import timedelta

from msgspec.structs import replace

from memclean.layouts.layout import Layout
from memclean.model.finding import Severity
from memclean.model.snapshot import Skipped
from memclean.rules.strays import STRAY_FILE
from memclean.store.store import Role
from tests.stores import WRITTEN, audit_of, groups_of, repaired, snapshot_of

TEXT = "# Deploys\n\nDeploy from main.\nTag the release.\nTell the channel.\n"
CONFLICT = "a.sync-conflict-20260301-101500-ABCDEFG.md"
STRAYS_ONLY = Layout(
    "strays",
    lambda document: Role.INDEX if document.path == "MEMORY.md" else Role.OTHER,
    (STRAY_FILE,),
)


def audit(files, **inputs):
    return audit_of(files, STRAYS_ONLY, **inputs)


def test_leaves_a_numbered_note_and_the_archive_alone():
    files = {"phase.md": TEXT, "phase 2.md": "# Phase 2\n\nOther work.\n", "archive/a.md~": TEXT}
    assert not audit(files).findings


def test_leaves_a_temp_file_that_was_just_written():
    result = audit({"a.md": TEXT, "a.md.tmp": TEXT}, now=WRITTEN + timedelta(seconds=5))
    assert [finding.severity for finding in result.findings] == [Severity.INFO]
    assert not result.offers


def test_leaves_a_swap_file():
    result = audit({"a.md": TEXT, ".a.md.swp": b"b0VIM 9.0\0\0\0\0unsaved"})
    assert "unsaved work" in result.findings[0].message
    assert not result.offers


def test_leaves_a_copy_that_the_index_lists():
    assert not audit({"MEMORY.md": f"- [A]({CONFLICT})\n", "a.md": TEXT, CONFLICT: TEXT}).offers


def test_leaves_a_copy_whose_original_was_not_read():
    snapshot = replace(snapshot_of({CONFLICT: TEXT}), skipped={"a.md": Skipped("no permission")})
    assert not audit(snapshot).offers


def test_removes_what_holds_nothing_new():
    copies = {
        "a.md.tmp": TEXT[:20],
        "a.md~": TEXT.replace("Tag the release.\n", ""),
        CONFLICT: TEXT.replace("\n", "\r\n"),
        "a 2.md": TEXT,
        ".tmp.Xk29aB": TEXT,
        "b.tmp": "",
    }
    result = audit({"a.md": TEXT, **copies})
    # A backup is only info, so it has a group of its own.
    backups_left = audit(repaired(result, "remove-stray"))
    assert repaired(backups_left, "remove-stray") == {"a.md": TEXT.encode()}
    assert [path for path, _ in groups_of(result, "remove-stray")[0].relies_on] == ["a.md"]


def test_shows_a_conflict_copy_beside_its_original_and_never_removes_it():
    result = audit({"a.md": TEXT, CONFLICT: TEXT.replace("Tag the", "Sign the")})
    (finding,) = result.findings
    assert (finding.related, finding.passages) == (("a.md",), ((1, 1), (3, 3), (5, 5)))
    assert [(clue.line, clue.text) for clue in finding.evidence] == [(4, "Sign the release.")]
    assert not groups_of(result, "remove-stray")
    assert set(repaired(result, "archive")) == {"a.md", f"archive/{CONFLICT}.archived"}


def test_two_leftovers_do_not_vouch_for_each_other():
    result = audit({"a.md.tmp": TEXT, "a.md.bak": TEXT})
    assert all("only copy" in finding.message for finding in result.findings)
    assert not groups_of(result, "remove-stray")


def test_copies_that_differ_only_in_a_secret_differ():
    one, other = ("token ghp" + "_" + letter * 2 + "x7Kq2mVd9RtB" * 3 + "\n" for letter in "ab")
    assert not groups_of(audit({"a.md": one, "a.md.bak": other}), "remove-stray")


def test_only_a_temp_file_can_have_been_cut_off_in_a_line():
    copies = dict.fromkeys(["a.md.tmp", "a.md.bak", CONFLICT], "Use port 80")
    groups = groups_of(audit({"a.md": "Use port 8080", **copies}), "remove-stray")
    assert [group.paths for group in groups] == [["a.md.tmp"]]
