import hashlib
import json

import pytest

from memclean.layouts.catalogue import recognise
from memclean.layouts.wiki.facts import usual_places
from memclean.layouts.wiki.layout import WIKI
from memclean.layouts.wiki.recognise import recognises
from memclean.model.errors import Blocked
from memclean.sources.folder import read_folder
from memclean.sources.machine import LocalMachine
from memclean.writer.guard import store_locked
from tests.command import memclean
from tests.layouts.on_disk import settings_with
from tests.layouts.wiki.pages import page
from tests.stores import NOW, indexed, note, write_tree

PLUGIN = ".claude/plugins/data/ai-maestro-janitor-ai-maestro-plugins"


@pytest.fixture
def root(tmp_path):
    return write_tree(tmp_path / "memory", {"a.md": page("a", tier=None)})


def facts(root, **settings):
    return WIKI.gather(LocalMachine(root), settings_with(**settings), NOW)


@pytest.mark.parametrize(
    "files",
    [
        indexed({"n.md": note("n", node_type="memory", tier="gold")}),
        {"README.md": "A tool.\n", "setup.py": "", "wikimem/core.py": ""},
    ],
)
def test_this_is_no_wiki(tmp_path, files):
    assert not recognises(LocalMachine(write_tree(tmp_path, files)))


@pytest.mark.parametrize(
    "files",
    [
        {**indexed({"n.md": note("n")}), "a.md": page("a")},
        {"a.md": page("a", notes="").replace("\n", "\r\n").encode("utf-16")},
        {"a.md": "A fact.\n\n## Notes and lessons learned\n"},
        {"wikimem/a.md": "A fact.\n"},
    ],
)
def test_this_is_a_wiki(tmp_path, files):
    assert recognise(LocalMachine(write_tree(tmp_path, files))).name == "wiki"


def test_recognition_reads_a_bounded_number_of_files(tmp_path, monkeypatch):
    read = []
    monkeypatch.setattr(LocalMachine, "names", lambda *_: [f"{n}.md" for n in range(10_000)])
    monkeypatch.setattr(LocalMachine, "ask", lambda _, name, ask: read.append(name) or ask(""))
    assert not recognises(LocalMachine(tmp_path))
    assert 100 < len(set(read) - {"MEMORY.md"}) <= 128


def test_one_page_is_found_among_many_listed_notes(tmp_path):
    notes = indexed({f"n{number}.md": note("n") for number in range(400)})
    assert (
        recognise(LocalMachine(write_tree(tmp_path, {**notes, "n0a.md": page("a")}))).name == "wiki"
    )


def test_the_private_folder_is_not_opened_even_if_it_is_named(root):
    ran = memclean("audit", write_tree(root / "user-mem", {"diary.md": page("diary")}))
    assert (ran.status, ran.out) == (3, "")
    assert "private folder" in ran.err


def test_a_part_of_a_scope_is_guarded_like_the_whole(tmp_path):
    root = tmp_path / ".claude/project/memory"
    assert facts(root / "wikimem/tides") == facts(root)


def test_private_and_working_folders_are_never_entered(root):
    write_tree(root, dict.fromkeys(["user-mem/a.md", ".memgrep/a.md", ".maint-staging/t/a.md"], ""))
    assert list(read_folder(root, WIKI.scope).files) == ["a.md"]


def test_the_editor_switch(root, monkeypatch):
    monkeypatch.setenv("CLAUDE_PLUGIN_OPTION_WIKIMEM_EDITOR_ENABLED", "on")
    assert facts(root).read_only is None
    monkeypatch.setenv("CLAUDE_PLUGIN_OPTION_WIKIMEM_EDITOR_ENABLED", "Off")
    assert "kill switch" in facts(root).read_only


@pytest.mark.parametrize(
    "folder",
    [
        ".claude/janitor-control",
        ".claude/janitor-global-state",
        f"{PLUGIN}/global-state",
        ".state/janitor",
        "control",
        "state",
    ],
)
def test_the_kill_switch_file(root, home, monkeypatch, folder):
    monkeypatch.setenv("JANITOR_CONTROL_DIR", str(home / "control"))
    monkeypatch.setenv("JANITOR_GLOBAL_STATE_DIR", "~/state")
    write_tree(home / folder, {"kill-switch.flag": ""})
    assert str(home / folder / "kill-switch.flag") in facts(root).read_only


def test_a_finished_transaction_stops_nothing(root):
    write_tree(root / ".maint-staging", {"t.json": json.dumps({"phase": "done"}), "t/a.md": ""})
    assert facts(root).read_only is None


@pytest.mark.parametrize(
    "files",
    [
        {"t.json": json.dumps({"phase": "staging"})},
        {"t.json": json.dumps({"phase": "committing"})},
        {"t.json": "{"},
        {"t.json": "[]"},
        {"t/a.md": ""},
    ],
)
def test_an_unfinished_transaction_stops_all_repairs(root, files):
    write_tree(root / ".maint-staging", files)
    assert "unfinished transaction" in facts(root).read_only


def test_the_project_scope_is_edited_only_on_opt_in(tmp_path):
    root = write_tree(tmp_path / ".claude/project/memory", {"a.md": page("a")})
    assert "--edit-project-scope" in facts(root).read_only
    assert facts(root, edit_project_scope=True).read_only is None


def test_a_write_waits_for_the_janitor_s_lock(root, home):
    fcntl = pytest.importorskip("fcntl")
    name = f"memory-maint-{hashlib.sha256(bytes(root)).hexdigest()[:16]}.lock"
    folder = write_tree(home / ".state/janitor", {name: ""})
    with (folder / name).open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        with pytest.raises(Blocked, match=name), store_locked(root, facts(root).locks):
            pass


def test_the_usual_places_are_the_project_and_user_scopes(tmp_path, home):
    places = usual_places(LocalMachine(tmp_path))
    assert places == [tmp_path / ".claude/project/memory", home / PLUGIN / "memory"]
