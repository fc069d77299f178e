import json
import re
import shutil

import pytest

from memclean.agents.catalogue import AGENTS, agent_of
from memclean.layouts.catalogue import recognise
from memclean.sources.discovery.inventory import all_stores
from memclean.sources.machine import LocalMachine
from tests.agents.every_agent import damaged_stores
from tests.command import memclean, report
from tests.stores import read_tree, write_tree
from tests.tui.driver import opening, story


@pytest.fixture
def stores(home, monkeypatch):
    monkeypatch.chdir(home)
    return damaged_stores(home)


def listed():
    return memclean("stores", "--format", "json").json["stores"]


def test_a_home_with_every_agent_is_listed_whole(stores):
    assert {store.by for store in stores} == {"Claude Code", *(agent.name for agent in AGENTS)}
    found = listed()
    assert {(s["kept_by"], s["path"], s["project"], s["shared"]) for s in found} == {
        (s.by, str(s.root), s.project and str(s.project), not s.project) for s in stores
    }
    assert all(s["loads"] and s["tokens"] and not s["stranded"] for s in found)
    reports = report("--all")["reports"]
    assert [one["store"]["path"] for one in reports] == [s["path"] for s in found]
    assert all(one["findings"] for one in reports)
    assert "my shop · Cline\n" in memclean("stores").out


def test_each_report_names_its_agent_and_each_group_once(stores):
    for store in stores:
        lines = memclean("audit", store.root).out.splitlines()
        assert lines[1].endswith(f" · {store.by}")
        ids = re.findall(r"(?m)^  ([0-9a-f]{12})  ", "\n".join(lines))
        assert len(ids) == len(set(ids))
        assert not any("folder was not found" in line for line in lines)
    page = memclean("audit", "--all", "--format", "markdown").out
    assert all(f"- Agent: {store.by}" in page for store in stores)


def test_a_stranded_store_is_not_said_to_load(stores, home):
    assert "Loads in" in memclean("audit", stores[0].root).out
    shutil.rmtree(home / "code")
    assert "Loads in" not in memclean("audit", stores[0].root).out


@pytest.mark.parametrize("name", ["Claude Code", *(agent.name for agent in AGENTS)])
def test_a_listed_store_opens_by_its_path_and_a_repair_is_undone(stores, name):
    for store in (store for store in stores if store.by == name):
        audit = report(store.root)
        assert (audit["store"]["path"], audit["store"]["kept_by"]) == (str(store.root), name)
        assert audit["store"]["project"] == (store.project and str(store.project))
    assert bool(audit["groups"]) is (name != "Codex")
    before = read_tree(store.root)
    for group in audit["groups"][:1]:
        memclean("apply", store.root, "--confirm", group["id"])
        assert read_tree(store.root) != before
        memclean("undo", store.root, "--yes")
    assert read_tree(store.root) == before


@pytest.mark.parametrize(
    ("project", "order"),
    [
        ("app", ["Claude Code", "Qwen Code", "Qwen Code"]),
        ("wheel", ["Gemini CLI"]),
        ("my shop", ["Cline", "VS Code Copilot"]),
        ("site", ["Serena"]),
    ],
)
def test_a_project_opens_its_own_stores_and_names_the_rest(stores, monkeypatch, project, order):
    monkeypatch.chdir(folder := stores[0].project.with_name(project) / "src")
    for at, name in enumerate(order, 1):
        audit = report()
        assert audit["store"]["kept_by"] == name
        assert report(folder.parent)["store"] == audit["store"]
        assert any("further memory" in notice for notice in audit["notices"]) is (at < len(order))
        shutil.rmtree(audit["store"]["path"])
    assert report()["store"]["kept_by"] == "OpenClaw"
    assert memclean("audit", folder.parent).status == 3


def test_a_project_opens_the_letta_agent_that_last_ran_there(stores, home, monkeypatch):
    settings = {".letta/settings.local.json": json.dumps({"lastAgent": "agent-2"})}
    monkeypatch.chdir(write_tree(home / "code/new", settings))
    assert "agent-2" in report()["store"]["path"]


def test_a_store_whose_project_is_gone_is_stranded(stores, home):
    shutil.rmtree(home / "code")
    stranded = {store["kept_by"] for store in listed() if store["stranded"]}
    assert stranded == {"Claude Code", "Qwen Code", "Gemini CLI", "VS Code Copilot"}


@pytest.mark.parametrize(
    ("variable", "folder", "moved"),
    [
        ("QWEN_HOME", ".qwen", "moved"),
        ("QWEN_RUNTIME_DIR", ".qwen", "moved"),
        ("GEMINI_CLI_HOME", ".gemini", "moved/.gemini"),
        ("CODEX_HOME", ".codex", "moved"),
        ("OPENCLAW_STATE_DIR", ".openclaw", "moved"),
        ("HERMES_HOME", ".hermes", "moved"),
        ("SERENA_HOME", ".serena", "moved"),
        ("LETTA_LOCAL_BACKEND_DIR", ".letta/lc-local-backend", "moved"),
    ],
)
def test_an_agents_variable_moves_its_stores(stores, home, monkeypatch, variable, folder, moved):
    (home / moved).parent.mkdir(exist_ok=True)
    (home / folder).rename(home / moved)
    monkeypatch.setenv(variable, str(home / "moved"))
    assert sorted(at.kept_by for at in all_stores()) == sorted(store.by for store in stores)
    for at in (at for at in all_stores() if at.root.is_relative_to(home / "moved")):
        assert recognise(LocalMachine(at.root)).name == "plain"
        assert agent_of(LocalMachine(at.root)).name == at.kept_by


def test_serenas_stores_can_lie_outside_their_projects(home):
    central = f"project_serena_folder_location: {home}/meta/$projectFolderName\n"
    write_tree(home, {".serena/serena_config.yml": f"{central}projects:\n- {home / 'app'}\n"})
    root = write_tree(home / "meta/app/memories", {"a.md": "A fact.\n"})
    assert report(write_tree(home / "app", {}))["store"]["path"] == str(root)


@pytest.mark.parametrize("junk", ["", "[1", '{"projects": [7], "folder": 7, "agents": []}', "\0"])
def test_damaged_records_hide_no_store_that_is_found_without_them(stores, home, junk):
    for file in home.rglob("*"):
        if file.suffix in (".json", ".yml"):
            file.write_text(junk)
    assert {at.kept_by for at in all_stores()} == {store.by for store in stores} - {"Cline"}


@story
async def test_the_picker_names_each_agent_in_a_small_terminal(stores):
    async with opening(stores[0].root, size=(80, 24)) as person:
        await person.press("6")
        unseen = {store.by for store in stores}
        for _ in stores:
            unseen -= set(filter(person.sees, unseen))
            assert person.sees("Loads ")
            await person.press("j")
        assert not unseen


def test_a_projects_link_to_another_agents_store_is_warned_of(stores, home, monkeypatch):
    monkeypatch.chdir(project := write_tree(home / "code/clone", {}))
    (project / "memory-bank").symlink_to(home / ".hermes/memories")
    assert "leads out of the project" in report()["notices"][0]
