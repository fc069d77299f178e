import pytest

from memclean.model.evidence import Unavailable
from memclean.model.machine import Location
from tests.stores import write_tree
from tests.transcripts import day, jsonl, said


def converse(work, name, directory):
    work.write(said(when=len(name), session=name), name=f"{name}.jsonl", directory=directory)


def test_other_projects_are_left_out(work, home):
    converse(work, "own", work.project)
    converse(work, "sibling", write_tree(home / "my app-v2", {}))
    converse(work, "nested", write_tree(work.project / "vendor", {".git/HEAD": "ref: x\n"}))
    work.write_history({"project": f"{work.project}-v2", "timestamp": day(9).isoformat()})
    assert work.conversations() == ["own"]


def test_sub_folders_and_worktrees_count(work, home):
    link = work.project / ".git/worktrees/fix"
    tree = write_tree(home / "elsewhere", {".git": f"gitdir: {link}\n"})
    write_tree(link, {"gitdir": f"{tree}/.git\n", "HEAD": "ref: x\n", "commondir": "../..\n"})
    converse(work, "sub", work.project / "since deleted")
    converse(work, "tree", tree)
    converse(work, "tree-sub", tree / "src")
    assert work.conversations() == ["sub", "tree", "tree-sub"]


def test_a_folder_shared_with_a_sibling_gives_only_its_own(work, home):
    converse(work, "own", work.project / "v2")
    converse(work, "sibling", home / "my app-v2")
    assert work.conversations() == ["own"]


def test_outside_git_a_sub_folder_is_another_project(work):
    (work.project / ".git/HEAD").unlink()
    converse(work, "own", work.project)
    converse(work, "below", work.project / "src")
    assert work.conversations() == ["own"]


def test_without_a_project_the_folder_above_the_store_serves(work):
    converse(work, "own", work.project)
    work.write_history({"timestamp": day(9).isoformat()})
    found = work.conversations(location=Location(work.store))
    assert found == ["history of 2026-06-10", "own"]


def test_a_store_linked_into_place_finds_its_transcripts(work, home):
    converse(work, "own", work.project)
    moved = work.store.rename(home / "notes")
    work.store.symlink_to(moved)
    assert work.conversations(location=Location(moved)) == ["own"]


def test_history_outlives_the_transcripts(work):
    work.write_history({"timestamp": int(day(3).timestamp() * 1000), "sessionId": "old"})
    assert [(m.conversation, m.when) for m in work.read().typed] == [("old", day(3))]


@pytest.mark.parametrize(
    "glob", ["~/old [1]/**/*.jsonl", "~/old [1]", "~/old*/**", "~/old [1]/.a b/x.jsonl"]
)
def test_a_glob_overrides(work, home, glob):
    converse(work, "own", work.project)
    write_tree(home / "old [1]", {".a b/x.jsonl": jsonl([said(session="x")]), "a.txt": "text\n"})
    assert work.conversations(glob=glob) == ["x"]
    assert work.read(glob=glob).gaps == ()


def test_no_transcript_is_unavailable_and_not_fine(work):
    work.write()
    work.write_history({"project": "/another", "timestamp": 1_780_000_000})
    assert work.read() == Unavailable("sessions", "no transcript of this project was found")
    assert work.read(glob="/none/*.jsonl").reason == "no file matches /none/*.jsonl"
