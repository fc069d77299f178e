import subprocess
import sys

import pytest

from memclean.history.history import History
from memclean.model.machine import Location
from memclean.sources.project import read_project
from memclean.sources.project.repository import Repository
from memclean.store.activity import activity_of
from memclean.system.folders import project_cache
from memclean.system.git import GitError, GitObject
from tests.projects import LATER, audit_at, audit_in, commit, git, messages
from tests.stores import audit_of, note, read_tree, write_tree

NOTE = {"a.md": note("a", "See src/a.py and `start_pool`.")}


@pytest.fixture
def app(tmp_path):
    commit(tmp_path / "app", {"src/a.py": "def start_pool(): pass\n", "src/b.py": "b\n"})
    commit(tmp_path / "app", {"src/a.py": "pass\n"}, when=LATER)
    return tmp_path / "app"


def read(app):
    return read_project(app, Location(app.parent / "memory", app), audit_of(NOTE).store)


def test_a_note_knows_the_commits_since_and_those_that_touched_what_it_cites(app):
    touching = git(app, "rev-parse", "HEAD")
    other = commit(app, {"src/b.py": "changed\n"}, when="2026-07-02T10:00:00Z")
    store = audit_in(app, "See a.py.").store
    activity = activity_of(store, store.documents["a.md"])
    assert [one.id for one in activity.commits] == [other, touching]
    assert [(one.commit.id, one.paths) for one in activity.touching] == [(touching, ("a.py",))]


def test_the_next_run_needs_no_git(app, monkeypatch):
    first = read(app)
    assert first.lost_names
    monkeypatch.setenv("PATH", "")
    assert read(app) == first


def test_after_a_commit_only_that_one_is_read(app, monkeypatch):
    read(app)
    new = commit(app, ["src/c.py"], when=LATER)
    asked, ask = [], Repository.headed_changes

    def spy(self, commits, *options):
        asked.append(commits := list(commits))
        return ask(self, commits, *options)

    monkeypatch.setattr(Repository, "headed_changes", spy)
    assert len(read(app).commits) == 3
    assert asked[0] == [new]


def test_a_deleted_file_is_sought_in_the_code_once_for_each_commit(app, monkeypatch):
    commit(app, {"out/rates.csv": "1\n"}, when=LATER)
    git(app, "rm", "out/rates.csv")
    commit(app, {"src/b.py": "open('rates.csv')\n"}, when=LATER)
    store = audit_of({"a.md": note("a", "See out/rates.csv.")}).store

    def stale():
        store.carried.clear()
        return read_project(app, Location(app.parent / "memory", app), store).stale_paths

    assert not stale()
    with monkeypatch.context() as patch:
        patch.delattr(Repository, "still_named")
        assert not stale()
    commit(app, {"src/b.py": "pass\n"}, when=LATER)
    assert list(stale()["a.md"]) == ["out/rates.csv"]


def test_many_files_are_read_in_batches(app, monkeypatch):
    monkeypatch.setattr("memclean.sources.project.repository._BYTES_AT_A_TIME", 8)
    monkeypatch.setattr("memclean.sources.project.repository._MOST_BYTES", 20)
    texts = {"a": "one\n\n", "empty": "", "b": "two", "large": "x" * 21, "c": "\nthree\n"}
    commit(app, texts, when=LATER)
    blobs = [git(app, "rev-parse", f"HEAD:{name}") for name in (*texts, "src")]
    repository = Repository(app)
    with repository.opened():
        contents = list(repository.read_all(repository.find_all([*blobs, "1" * 40])))
        with pytest.raises(GitError, match="could not read the object 1111111"):
            list(repository.read_all([GitObject("1" * 40, False, 0)]))
    assert contents == [b"one\n\n", b"", b"two", b"", b"\nthree\n", b"", b""]


def test_a_rewritten_history_leaves_nothing_stale(app):
    read(app)
    git(app, "reset", "--hard", "HEAD^")
    assert (len(read(app).commits), read(app).lost_names) == (1, {})


@pytest.mark.parametrize(
    "damage", [(b"src/a.py", b"src/x.py"), (b'"version":1', b'"version":2'), (b"]", b"")]
)
def test_a_damaged_or_newer_cache_is_not_used(app, damage):
    first = read(app)
    cache = project_cache(app.parent / "memory")
    cache.write_bytes(cache.read_bytes().replace(*damage))
    assert read(app) == first


def test_the_cache_holds_no_secret_and_a_prune_erases_it(app):
    secret = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    commit(app, ["c.py"], subject=f"Use {secret}")
    read(app)
    cache = project_cache(app.parent / "memory")
    assert secret.encode() not in cache.read_bytes()
    History(app.parent / "memory").prune(0)
    assert not cache.exists()


def test_a_sha256_repository(tmp_path):
    git(write_tree(tmp_path / "app", {}), "init", "--template=", "--object-format=sha256")
    commit(tmp_path / "app", {"src/a.py": "def start_pool(): pass\n"})
    commit(tmp_path / "app", {"src/a.py": "pass\n"}, when=LATER)
    assert read(tmp_path / "app").lost_names


def test_no_program_that_the_project_names_is_run(app, tmp_path):
    program = write_tree(tmp_path, {"spy": f"#!/bin/sh\ntouch {tmp_path}/ran\n"}) / "spy"
    program.chmod(0o755)
    commit(app, {".gitattributes": "* diff=spy filter=spy\n"})
    git(app, "mv", "src/a.py", "src/c.py")
    for key in ("core.fsmonitor", "diff.external", "diff.spy.textconv", "filter.spy.clean"):
        git(app, "config", key, str(program))
    before = read_tree(app)
    assert read(app).stale_paths
    assert not (tmp_path / "ran").exists()
    assert read_tree(app) == before


def test_gitpython_is_not_imported_for_a_project_without_git(tmp_path):
    store = write_tree(tmp_path / "memory", NOTE)
    command = [sys.executable, "-X", "importtime", "-m", "memclean", "audit", str(store)]
    run = subprocess.run(
        [*command, "--project", str(tmp_path)], capture_output=True, encoding="utf-8"
    )
    assert "memclean.system.git" in run.stderr
    assert "git.cmd" not in run.stderr


@pytest.mark.parametrize(
    ("cited", "old", "new"), [("src/b.py", "src/b.py", "lib/b.py"), ("src/", "src", "lib")]
)
def test_a_staged_move_counts(app, cited, old, new):
    (app / new).parent.mkdir(exist_ok=True)
    git(app, "mv", old, new)
    audit = audit_in(app, f"Edit `{cited}`.")
    [finding] = [f for f in audit.findings if f.rule == "path-moved"]
    assert finding.severity == "warning"
    assert finding.evidence[0].text.endswith("in the staged change")
    git(app, "reset", "--hard")
    assert not messages("path-moved", audit_in(app, f"Edit `{cited}`."))


def test_a_file_that_is_only_missing_from_the_disk_is_not_gone(app):
    (app / "src/b.py").unlink()
    assert not messages("path-gone", audit_in(app, "Edit src/b.py."))
    git(app, "add", "--all")
    assert "the staged change" in messages("path-gone", audit_in(app, "Edit src/b.py."))[0]


def test_a_bare_name_is_found_if_only_one_file_ever_had_it(app):
    commit(app, ["one/twin.py", "two/twin.py", "one/solo.py"])
    commit(app, move={"one/solo.py": "two/solo.py"}, when=LATER)
    removal = commit(app, delete=["one", "two"], when=LATER)
    assert messages("path-gone", audit_in(app, "Edit `solo.py` and `twin.py`.")) == [
        f"Cites solo.py, which commit {removal[:7]} deleted."
    ]
    assert not messages("path-gone", audit_in(app, "The leak was in `solo.py`."))


def test_a_note_that_the_index_promises_and_that_never_existed(app):
    commit(app, ["docs/limits.md", "docs/old-limits.md"])
    commit(app, delete=["docs/old-limits.md"])
    write_tree(app, {"scratch/untracked.md": "x"})
    names = ("scanner-limits.md", "limits.md", "old-limits.md", "untracked.md")
    index = "".join(f"The scanner is slow. Full write-up: `{name}`\n\n" for name in names)
    audit = audit_at(Location(app.parent / "memory", app), {"MEMORY.md": index})
    assert messages("broken-link", audit) == ["scanner-limits.md is not there."]
