"""What reaches an editor or an advisor is what was meant, also through a batch file."""

import json
import os
import sys

import pytest

from memclean.model.errors import Refused
from memclean.sources.advisor_process import run_advisor
from memclean.sources.advisors import PRESETS, advisor_named
from memclean.system.editor import run_editor
from memclean.system.native import command_words, copy_text
from tests.advisors import StandIn
from tests.platforms import put_on_path, windows_only
from tests.stores import write_tree

SAVES_ARGUMENTS = "json.dump(sys.argv[1:], open(f'{folder}/../arguments', 'w'))"


def arguments_in(folder):
    return json.loads((folder / "arguments").read_text())


@pytest.fixture
def editor(tmp_path, monkeypatch):
    """An editor named `code`, installed as VS Code installs its own."""
    saved = str(tmp_path / "arguments")
    code = f"import json, sys; json.dump(sys.argv[1:], open({saved!r}, 'w'))"
    folder = write_tree(tmp_path / "my tools", {"code": f"#!{sys.executable}\n{code}\n"})
    put_on_path(folder / "code", monkeypatch)
    return {**os.environ, "EDITOR": "code --wait"}


@pytest.mark.parametrize("name", ["R&D", "a b", "(x)^y!z", "it's", "a;b=c,d", "日本語"])
def test_the_editor_gets_a_path_as_it_is(tmp_path, editor, name):
    run_editor(file := tmp_path / name / "CLAUDE.md", editor)
    assert arguments_in(tmp_path) == ["--wait", str(file)]


@windows_only
def test_a_path_that_a_batch_file_would_expand_is_refused(tmp_path, editor):
    with pytest.raises(Refused, match="batch file cannot be given %"):
        run_editor(tmp_path / "%PATH%.md", editor)
    assert not (tmp_path / "arguments").exists()


def test_a_missing_editor_is_named(tmp_path):
    with pytest.raises(Refused, match="no-such-editor could not be run"):
        run_editor(tmp_path / "a.md", {**os.environ, "EDITOR": "no-such-editor"})


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("claude", {"type": "result", "result": "Fine."}),
        ("codex", {"type": "item.completed", "item": {"type": "agent_message", "text": "Fine."}}),
    ],
)
def test_a_preset_gets_its_arguments_as_they_are(tmp_path, monkeypatch, name, output):
    StandIn(tmp_path, f"{SAVES_ARGUMENTS}; print({json.dumps(output)!r})", name).install(
        monkeypatch
    )
    assert run_advisor(advisor_named(name), "A brief.", 60, lambda: True) == "Fine."
    assert arguments_in(tmp_path) == list(PRESETS[name].arguments[1:])


def test_a_relative_script_is_found_from_the_advisors_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write_tree(tmp_path, {"ask.py": "print('Fine.')"}))
    advisor = advisor_named(f'"{sys.executable}" .{os.sep}ask.py')
    assert run_advisor(advisor, "A brief.", 60, lambda: True) == "Fine."


@windows_only
def test_a_command_is_split_as_windows_splits_it(tmp_path):
    program = str(write_tree(tmp_path / "Program Files", {"vim.exe": ""}) / "vim.exe")
    assert command_words(program) == [program]
    assert command_words(f'"{program}" --title="a b" C:\\x') == [program, "--title=a b", "C:\\x"]


@windows_only
def test_text_reaches_the_clipboard():
    import win32clipboard

    copy_text("- Naïve → 日本語\n")
    win32clipboard.OpenClipboard()
    try:
        assert win32clipboard.GetClipboardData() == "- Naïve → 日本語\n"
    finally:
        win32clipboard.CloseClipboard()
