import pytest

from memclean.layouts.notes.recognise import recognises
from memclean.sources.machine import LocalMachine
from tests.stores import indexed, note, write_tree

PROSE = "# State\n\nWe ship on Fridays.\n\n- Read [the guide](README.md)\n- Plans: `docs/plan.md`\n"


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"overview.md": "# Overview\n", "stack.md": "# Stack\n"},
        {"MEMORY.md": PROSE, "README.md": "# App\n", "docs/plan.md": "# Plan\n"},
        {"MEMORY.md": "Likes tea.\n§\nUses vim.\n", "USER.md": "A developer.\n"},
        {"MEMORY.md": "- [Tea](tea.md)\n", "tea.md": "Green.", "SOUL.md": "Be kind."},
        {"MEMORY.md": "- [Monday](memory/2026-03-02.md)\n", "memory/2026-03-02.md": "Log."},
    ],
)
def test_other_folders(tmp_path, files):
    assert not recognises(LocalMachine(write_tree(tmp_path / "projects/app/memory", files)))


@pytest.mark.parametrize(
    "files",
    [
        indexed({"a.md": "No frontmatter."}),
        indexed({"topics/a.md": "No frontmatter."}),
        {"memory.md": "## A\n- See `a.md` for more\n- A fact\n- Another\n", "a.md": "# A\n"},
        {"MEMORY.md": "- [Gone](gone.md) — a hook\n"},
        {"a.md": note("a"), "README.md": "# About\n"},
        {"feedback/a.md": note("a", type="feedback")},
    ],
)
def test_notes_stores(tmp_path, files):
    assert recognises(LocalMachine(write_tree(tmp_path, files)))


@pytest.mark.parametrize("place", ["config/projects/-x-app/memory", ".claude/agent-memory/tester"])
def test_an_empty_folder_where_claude_code_keeps_memory(tmp_path, place):
    assert recognises(LocalMachine(write_tree(tmp_path / place, {})))
