import pytest

from memclean.model.machine import Location
from memclean.sources.project import read_project, repository
from memclean.system import git as system_git
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow
from tests.projects import commit, git
from tests.stores import audit_of, note, read_tree, snapshot_of, write_tree

NOTE = {"a.md": note("a", "See src/a.py.")}


@pytest.fixture
def app(tmp_path):
    root = tmp_path / "app"
    commit(root, {"src/a.py": "a\n", "CLAUDE.md": "Use pnpm.", "memory/a.md": NOTE["a.md"]})
    commit(root, move={"src/a.py": "lib/a.py"})
    return root


def read(root, store=None):
    return read_project(root, Location(root / "memory", root), store or audit_of(NOTE).store)


def clone(root, *options):
    git(root.parent, "clone", *options, root.as_uri(), "clone")
    return root.parent / "clone"


def test_nothing_is_written_to_the_repository(app):
    def state():
        return read_tree(app), {path: path.stat().st_mtime_ns for path in app.rglob("*")}

    before = state()
    assert read(app).stale_paths["a.md"]["src/a.py"].new_path == "lib/a.py"
    assert state() == before


def test_a_project_that_is_not_there_is_unavailable(tmp_path):
    root = write_tree(tmp_path / "memory", NOTE)
    for project in (tmp_path / "lost", None):
        workflow = Workflow(Request(), may_write=False, at=Location(root, project))
        assert "project" in [gap.evidence for gap in workflow.store.evidence.unavailable]


def test_a_project_without_git_still_has_instructions(tmp_path):
    project = read(write_tree(tmp_path, {"CLAUDE.md": "Use pnpm."}))
    assert project.instructions
    assert "not a git checkout" in project.no_history


def test_no_git_program(app, monkeypatch):
    monkeypatch.setenv("PATH", "")
    project = read(app)
    assert project.instructions
    assert "no git program" in project.no_history


def test_a_repository_without_commits(tmp_path):
    git(tmp_path, "init")
    assert "no commits" in read(tmp_path).no_history


def test_a_history_that_takes_too_long(app, monkeypatch):
    monkeypatch.setattr(repository, "MOST_SECONDS", 0)
    assert "took more than" in read(app).no_history


def test_a_shallow_clone_says_so_and_dates_no_note(app):
    project = read(clone(app, "--depth=1"))
    assert "shallow" in project.no_history
    assert [first.is_bulk for first in project.note_commits["a.md"]] == [True]


def test_a_partial_clone_fetches_nothing_and_calls_no_edited_move_a_deletion(app):
    commit(app, {"lib/b.py": "b\n" * 50})
    commit(app, {"new/b.py": "b\n" * 51}, delete=["lib/b.py"])
    git(app, "config", "uploadpack.allowFilter", "true")
    root = clone(app, "--filter=blob:none")
    before = read_tree(root)
    project = read(root, audit_of({"a.md": note("a", "src/a.py and lib/b.py")}).store)
    assert {path: fate.new_path for path, fate in project.stale_paths["a.md"].items()} == {
        "src/a.py": "lib/a.py"
    }
    assert "partial" in project.no_history
    assert read_tree(root) == before


def test_git_is_asked_again_only_when_head_moves(app, monkeypatch):
    store = audit_of(NOTE).store
    first = read(app, store)
    with monkeypatch.context() as without_git:
        without_git.setenv("PATH", "")
        assert read(app, store.revised(snapshot=snapshot_of({**NOTE, "b.md": "x"}))) == first
    commit(app, move={"lib/a.py": "pkg/a.py"})
    assert read(app, store).stale_paths["a.md"]["src/a.py"].new_path == "pkg/a.py"


def test_a_note_keeps_its_commits_through_a_rename(app):
    edit = commit(app, {"memory/a.md": "Edited."}, when="2026-04-01T23:00:00-08:00")
    commit(app, move={"memory/a.md": "memory/b.md"})
    first, last = read(app).note_commits["b.md"]
    assert (first.is_bulk, last.id, str(last.when.date())) == (False, edit, "2026-04-01")


def test_an_import_is_bulk(app):
    commit(app, [f"memory/{n}.md" for n in range(5)])
    assert read(app).note_commits["0.md"][0].is_bulk


def test_an_edit_since_the_last_commit_is_seen_but_line_ends_are_no_edit(app):
    assert read(app, audit_of({"a.md": note("a", "Edited.")}).store).uncommitted == {"a.md"}
    assert not read(app, audit_of({"a.md": NOTE["a.md"].replace("\n", "\r\n")}).store).uncommitted


@pytest.fixture
def foreign(app, monkeypatch):
    """A checkout that git takes for another user's."""
    monkeypatch.setitem(system_git._NO_HOME, "GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    monkeypatch.delenv("GIT_CONFIG_GLOBAL", raising=False)
    return app


@pytest.mark.parametrize("listed", ["APP", "*"])
def test_the_persons_safe_directory_is_honoured(foreign, home, listed):
    git(home, "config", "--global", "safe.directory", listed.replace("APP", str(foreign)))
    project = read(foreign)
    assert project.no_history is None
    assert project.stale_paths["a.md"]["src/a.py"].is_sure


@pytest.mark.parametrize("listed", [[], ["/elsewhere"], ["*", ""]])
def test_a_checkout_that_the_person_does_not_trust_is_not_read(foreign, home, listed, monkeypatch):
    for folder in listed:
        git(home, "config", "--global", "--add", "safe.directory", folder)
    git(foreign, "config", "safe.directory", "*")
    monkeypatch.chdir(foreign)
    project = read(foreign)
    assert "safe.directory does not list it" in project.no_history
    assert not project.stale_paths


def test_one_unreadable_commit_hides_no_other_deletion(app):
    commit(app, {"lib/b.py": "b\n" * 50, "lib/c.py": "c"})
    blob = git(app, "rev-parse", "HEAD:lib/b.py")
    commit(app, {"new/b.py": "b\n" * 51}, delete=["lib/b.py"])
    commit(app, delete=["lib/c.py"])
    (app / ".git/objects" / blob[:2] / blob[2:]).unlink()
    project = read(app, audit_of({"a.md": note("a", "lib/b.py and lib/c.py")}).store)
    assert list(project.stale_paths["a.md"]) == ["lib/c.py"]
    assert "partial" in project.no_history
