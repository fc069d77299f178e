"""A setting that cannot be used is named, with its file and the cause."""

import pytest

from tests.command import memclean, report
from tests.stores import write_tree

HERMES = (".hermes/memories", ".hermes/config.yaml")
CLAW = (".openclaw/workspace", ".openclaw/openclaw.json")
GEMINI = (".gemini/tmp/kiln/memory", ".gemini/projects.json")
MARK = (GEMINI[0], ".gemini/tmp/kiln/.project_root")
WORKSPACE = ".vscode-server/data/User/workspaceStorage/1f"
COPILOT = (
    f"{WORKSPACE}/GitHub.copilot-chat/memory-tool/memories/repo",
    f"{WORKSPACE}/workspace.json",
)
SERENA = ("kiln/.serena/memories", "kiln/.serena/project.yml")


def notices(home, store, files):
    write_tree(home, {f"{store}/MEMORY.md": "Likes tea.\n", **files})
    return report(home / store)["notices"]


@pytest.mark.parametrize(
    ("place", "text", "cause"),
    [
        (HERMES, "memory:\n  memory_char_limit: [1\n", "`memory` is not valid YAML"),
        (HERMES, "memory: 3000\n", "`memory` is not a table"),
        (HERMES, "memory:\n  user_char_limit: lots\n", "`memory.user_char_limit` is not a number"),
        (HERMES, "memory:\n  memory_char_limit: true\n", "is not a number above 0"),
        (HERMES, "memory:\n  memory_char_limit: -5\n", "is not a number above 0"),
        pytest.param(HERMES, "#\n" * 140_000, "is over 256 KB", id="long"),
        (CLAW, "[]", "holds no JSON5 object"),
        (CLAW, "{agents: 3}", "`agents` is not a table"),
        (CLAW, "{agents: {list: {}}}", "`agents.list` is not a list"),
        (CLAW, "{agents: {defaults: {bootstrapMaxChars: '9'}}}", "bootstrapMaxChars` is not a num"),
        (CLAW, "{agents: {entries: {main: {workspace: 3}}}}", "`main.workspace` is not text"),
        (GEMINI, '{"projects": ', "is not valid JSON"),
        (GEMINI, '{"projects": []}', "`projects` is not a table"),
        (GEMINI, '{"projects": {"kiln": "kiln"}}', "is not an absolute path"),
        (COPILOT, '{"folder": ', "is not valid JSON"),
        (COPILOT, '{"folder": 3}', "`folder` is not text"),
        (MARK, "kiln", "is not an absolute path"),
        (SERENA, "read_only_memory_patterns: all\n", "is not a list"),
    ],
)
def test_the_store_has_a_notice(home, place, text, cause):
    store, file = place
    [notice] = notices(home, store, {file: text})
    assert notice.startswith(str(home / file))
    assert cause in notice


@pytest.mark.parametrize(("store", "file"), [HERMES, CLAW, GEMINI, MARK, COPILOT])
def test_an_empty_file_is_no_fault_but_a_folder_is(home, store, file):
    assert notices(home, store, {file: ""}) == []
    (home / file).unlink()
    (home / file).mkdir()
    [notice] = notices(home, store, {})
    assert "is no file that can be read" in notice


@pytest.mark.parametrize("command", [["stores"], ["audit", "--all"], ["audit"]])
def test_settings_that_hide_a_store_are_named(home, tmp_path, monkeypatch, command):
    write_tree(home, {CLAW[1]: "{agents: {defaults: {workspace: '~/set'", "set/MEMORY.md": "Tea."})
    monkeypatch.chdir(tmp_path)
    assert "openclaw.json is not valid JSON5" in memclean(*command).err


def test_a_workspace_file_that_hides_copilots_project_is_named(home):
    write_tree(home, {f"{COPILOT[0]}/tea.md": "Tea.", COPILOT[1]: "{"})
    assert "workspace.json is not valid JSON" in memclean("stores").err


@pytest.mark.parametrize(
    ("text", "cause"), [("{", " is not valid JSON"), ('{"lastAgent": 2}', ": `lastAgent` is not")]
)
def test_lettas_settings_in_a_project_are_named(tmp_path, monkeypatch, text, cause):
    monkeypatch.chdir(write_tree(tmp_path / "kiln", {".letta/settings.local.json": text}))
    assert f"settings.local.json{cause}" in memclean("audit").err
