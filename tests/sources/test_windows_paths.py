"""Drives, letter case and shares."""

import os
from pathlib import Path

import pytest

from memclean.model.project import Instructions
from memclean.sources.project.linked_files import notes_linked
from memclean.sources.slug import slug_of
from memclean.system.folders import claude_folder, is_on_another_share
from memclean.system.native import find_program
from tests.command import SOUND, memclean, report
from tests.platforms import windows_only
from tests.stores import write_tree

pytestmark = windows_only


def store_named(slug):
    return write_tree(claude_folder() / "projects" / slug / "memory", SOUND)


@pytest.mark.parametrize("spell", [str, str.lower])
def test_a_project_and_its_store_find_each_other_in_any_letter_case(tmp_path, spell):
    project = write_tree(tmp_path / "My App", {})
    assert slug_of(project)[1:3] == "--"
    store = store_named(spell(slug_of(project)))
    assert Path(report(project)["store"]["path"]) == store
    [listed] = memclean("stores", "--format", "json").json["stores"]
    assert (Path(listed["project"]), listed["stranded"]) == (project, None)


def test_a_store_whose_folder_is_gone_is_stranded(tmp_path):
    store_named(slug_of(tmp_path / "gone"))
    assert "no folder on this machine" in memclean("stores", "--format", "json").out


@pytest.mark.parametrize(
    ("path", "start", "expected"),
    [
        ("//host/share/a.md", "C:/app", True),
        ("\\\\host\\share\\a.md", "//host/other/app", True),
        ("\\??\\UNC\\host\\share", "C:/app", True),
        ("//HOST/share/a.md", "//host/share/app", False),
        ("D:/a.md", "C:/app", False),
    ],
)
def test_another_share_is_told_by_its_spelling(path, start, expected):
    assert is_on_another_share(path, Path(start)) == expected


def test_a_url_in_an_instruction_file_is_not_looked_up_as_a_share(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(os.path, "realpath", lambda path: asked.append(path) or path)
    file = Instructions("CLAUDE.md", "See https://docs.invalid/guide/a.md and memory/b.md.")
    assert notes_linked(tmp_path, tmp_path / "memory", [file]) == {"b.md"}
    assert asked == [tmp_path / "memory/b.md"]


def test_a_program_comes_from_path_and_never_from_the_current_folder(tmp_path, monkeypatch):
    write_tree(tmp_path, {"clone/git.exe": "", "my tools/code.cmd": "", "my tools/code": ""})
    monkeypatch.chdir(tmp_path / "clone")
    monkeypatch.setenv("PATH", f".;{tmp_path / 'my tools'}")
    code = str(tmp_path / "my tools" / "code.cmd")
    assert find_program("git") is None
    assert find_program("code") == code
