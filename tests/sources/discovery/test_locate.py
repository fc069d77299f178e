import json
import sys

import pytest

from memclean.sources.slug import slug_of
from memclean.system.folders import claude_folder, managed_folder
from memclean.workflow.request import Request
from tests.command import ROTTEN, SOUND, group_of, memclean, report, store_for
from tests.platforms import needs_long_paths
from tests.projects import commit, git
from tests.stores import read_tree, write_tree


@pytest.fixture
def project(tmp_path, monkeypatch):
    project = write_tree(tmp_path / "my_app é.v2", {".git/HEAD": "ref: refs/heads/main\n"})
    monkeypatch.chdir(write_tree(project / "src" / "deep", {}))
    return project


def opened(*arguments):
    audit = report(*arguments)
    assert audit["store"]["layout"], audit["diagnostic"]
    return audit["store"]["path"]


def aim(settings, store):
    write_tree(settings.parent, {settings.name: json.dumps({"autoMemoryDirectory": str(store)})})


@pytest.mark.parametrize(
    ("path", "slug"),
    [("/home/a/.x/my_app v2", "-home-a--x-my-app-v2"), ("/Cafe\u0301/日本", "-Caf----")],
)
def test_slug(path, slug):
    assert slug_of(path) == slug


def test_a_sub_folder_a_project_a_store_and_an_index_all_open_the_store(project):
    store = store_for(project)
    for arguments in ([], [project], ["."], [store], [store / "MEMORY.md"]):
        assert opened(*arguments) == str(store)
    assert report(store)["store"]["project"] == str(project)


def test_settings_that_are_no_json_are_named_when_no_store_is_found(project):
    write_tree(claude_folder(), {"settings.json": '{"autoMemoryDirectory": "~/notes",}'})
    assert "settings.json is not valid JSON" in report()["diagnostic"]


def test_a_project_without_git_is_found_from_its_sub_folder(tmp_path):
    store = store_for(tmp_path / "app")
    assert opened(write_tree(tmp_path / "app" / "src", {})) == str(store)


def test_a_worktree_opens_the_store_of_its_repository(tmp_path, monkeypatch):
    commit(tmp_path / "app", ["main.py"])
    git(tmp_path / "app", "worktree", "add", tmp_path / "tree")
    store = store_for(tmp_path / "app")
    monkeypatch.chdir(tmp_path / "tree")
    assert opened() == str(store)


@needs_long_paths
def test_a_long_path_is_matched_by_the_start_of_its_slug(tmp_path):
    project = write_tree(tmp_path / ("a" * 120) / ("b" * 120), {})
    folder = claude_folder() / "projects" / f"{slug_of(project)[:200]}-1x9k3z"
    store = write_tree(folder / "memory", SOUND)
    assert opened(project) == str(store)


def test_the_config_folder_is_in_the_home_folder_unless_it_is_named(project, home, monkeypatch):
    usual = store_for(project)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    assert str(store_for(project)) == opened() != str(usual)
    monkeypatch.setenv("CLAUDE_CODE_PROJECT_DIR_NAME", "shared")
    assert str(write_tree(home / "work/projects/shared/memory", SOUND)) == opened()
    monkeypatch.delenv("CLAUDE_CONFIG_DIR")
    assert opened() == str(usual)


def test_a_path_overrides_memory_dir_which_overrides_the_project(project, home, monkeypatch):
    usual, other = store_for(project), write_tree(home / "other", SOUND)
    monkeypatch.setenv("MEMORY_DIR", "~/other")
    assert (opened(), opened(usual)) == (str(other), str(usual))


def test_the_users_settings_move_the_store(project, home):
    store_for(project)
    moved = write_tree(home / "notes", {"plain.md": "A fact.\n"})
    aim(claude_folder() / "settings.json", "~/notes")
    assert opened() == str(moved)
    assert report()["store"]["layout"] == "notes"


def test_a_folder_named_only_by_the_repository_is_not_written_unasked(project, tmp_path):
    moved = write_tree(tmp_path / "elsewhere", ROTTEN)
    aim(project / ".claude/settings.json", moved)
    before, confirm = read_tree(moved), ("--confirm", group_of("remove-link"))
    assert "settings.json names this folder" in memclean("apply", *confirm).out
    assert read_tree(moved) == before
    assert memclean("apply", moved, *confirm).status == 0


@pytest.mark.parametrize(
    ("link", "below"),
    [("memory-bank", ""), (".serena", "memories"), (".claude", "project/memory")],
)
@pytest.mark.parametrize("path", [[], ["../.."]])
def test_a_folder_that_a_projects_link_leads_to_is_not_written_unasked(
    project, tmp_path, link, below, path
):
    theirs = write_tree(tmp_path / "papers" / below, {"a.md": "Mine.\n", "a.md.bak": "Mine.\n"})
    (project / link).symlink_to(tmp_path / "papers")
    before, confirm = read_tree(theirs), ("--confirm", group_of("remove-stray", *path))
    assert "leads out of the project" in report(*path)["notices"][0]
    refused = memclean("apply", *path, *confirm)
    assert (refused.status, read_tree(theirs)) == (3, before)
    assert "Name it as PATH" in refused.out
    assert memclean("apply", theirs, *confirm).status == 0
    assert memclean("undo", *path, "--yes").status == 3


def test_a_link_within_the_project_needs_no_caution(project):
    (project / "memory-bank").symlink_to(write_tree(project / "docs", {"a.md": "A fact.\n"}))
    assert (opened(), report()["notices"]) == (str(project / "docs"), [])


def test_a_subagents_store_that_is_a_link_out_of_the_project_is_warned_of(project, tmp_path):
    folder = write_tree(project / ".claude/agent-memory", {})
    (folder / "helper").symlink_to(write_tree(tmp_path / "papers", SOUND))
    (audit,) = report("--all")["reports"]
    assert "leads out of the project" in audit["notices"][0]


def test_a_store_that_is_a_symlink(tmp_path):
    (tmp_path / "link").symlink_to(write_tree(tmp_path / "memory", SOUND))
    assert opened(tmp_path / "link") == str(tmp_path / "memory")


@pytest.mark.parametrize("name", ["a`b`", "$(b)", "a\nb", "a\x1b[2J"])
def test_a_path_that_looks_like_a_command_is_refused(tmp_path, monkeypatch, name):
    store = write_tree(tmp_path / name, SOUND)
    assert "is refused" in report(store)["diagnostic"]
    assert (
        "is refused" in report(write_tree(tmp_path / "m", SOUND), "--sessions", name)["diagnostic"]
    )
    monkeypatch.setenv("MEMORY_DIR", str(store))
    ran = memclean("audit")
    assert (ran.status, ran.err.count("\n"), "\x1b" in ran.err) == (3, 1, False)


def test_what_is_no_store_is_blocked_with_the_cause(project, home):
    store_for(home.parent / "gone", exists=False)
    write_tree(home, {"todo.md": "# To do\n", "code/app/README.md": "# App\n", "a.txt": ""})
    (home / "loop").symlink_to("loop")
    for path, cause in [
        ("~", "Name a store's folder"),
        (project, "has none at"),
        ("~/none", "does not exist"),
        ("~/a.txt", "neither a folder nor an index"),
        ("~/loop", "cannot be opened"),
        ("", "is empty"),
    ]:
        ran = memclean(path)
        assert (ran.status, ran.out) == (3, ""), path
        assert cause in ran.err


def test_a_store_that_the_users_settings_name_is_shared_by_all_projects(project, home):
    own, shared = store_for(project), write_tree(home / "notes", SOUND)
    aim(claude_folder() / "settings.json", shared)
    assert Request().locate()[0].is_shared
    aim(project / "src/deep/.claude/settings.json", own)
    assert not Request().locate()[0].is_shared
    assert Request(str(shared)).locate()[0].is_shared


def test_project_settings_count_only_in_the_starting_folder(project, tmp_path):
    usual, moved = store_for(project), write_tree(tmp_path / "moved", SOUND)
    aim(project / ".claude/settings.json", moved)
    assert (opened(), opened(project)) == (str(usual), str(moved))
    assert not report(usual)["findings"]


@pytest.mark.skipif(sys.platform == "win32", reason="there it keeps to the starting folder")
def test_local_settings_come_from_the_main_checkout(tmp_path, monkeypatch):
    commit(tmp_path / "app", ["main.py"])
    git(tmp_path / "app", "worktree", "add", tmp_path / "tree")
    mains, trees = (write_tree(tmp_path / name, SOUND) for name in ("mains", "trees"))
    monkeypatch.chdir(tmp_path / "tree")
    aim(tmp_path / "tree/.claude/settings.local.json", trees)
    assert opened() == str(trees)
    aim(tmp_path / "app/.claude/settings.local.json", mains)
    assert opened() == str(mains)


def test_managed_settings_win_and_so_does_their_last_drop_in(project, tmp_path):
    files = [
        project / "src/deep/.claude/settings.local.json",
        managed_folder() / "managed-settings.json",
        managed_folder() / "managed-settings.d/10-all.json",
        managed_folder() / "managed-settings.d/20-team.json",
    ]
    for at, file in enumerate(files):
        aim(file, store := write_tree(tmp_path / f"store{at}", SOUND))
        assert opened() == str(store)
    assert (report()["store"]["shared"], report()["notices"]) == (True, [])
