import pytest

from memclean.layouts.catalogue import recognise
from memclean.model.errors import Refused
from memclean.sources.machine import LocalMachine
from memclean.workflow.promotion import promotions_of
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow
from tests.agents.folders import FACT, audit, rules, texts_after
from tests.command import report
from tests.layouts.on_disk import by_hand
from tests.stores import groups_of, indexed, note, write_tree


def notes(tmp_path, files):
    return audit(tmp_path / ".qwen/projects/-app/memory", files)


def test_its_index_is_not_repaired(tmp_path):
    result = notes(tmp_path, {"MEMORY.md": "- [Gone](gone.md) — old\n", "a.md": note("a")})
    assert recognise(LocalMachine(tmp_path / ".qwen/projects/-app/memory")).name == "plain"
    assert not result.findings
    with pytest.raises(Refused, match="change the note instead"):
        by_hand(result, "MEMORY.md", "")


def test_a_note_that_it_would_not_list_is_repaired(tmp_path):
    nested = "---\nname: a\ndescription: Tea\nmetadata:\n  type: user\n---\nLikes tea.\n"
    result = notes(tmp_path, {"MEMORY.md": "", "a.md": nested})
    assert rules(result) == ["orphan"]
    lifted = nested.replace("metadata:\n  ", "")
    assert texts_after(result, "fix-frontmatter") == {"MEMORY.md": "", "a.md": lifted}


def test_a_missing_type_goes_at_the_top_level(tmp_path):
    untyped = "---\nname: a\ndescription: Tea\nmetadata:\n  by: me\n---\nLikes tea.\n"
    result = notes(tmp_path, {"user/a.md": untyped})
    assert "\ntype: user\n" in texts_after(result, "fix-frontmatter")["user/a.md"]


def test_a_pinned_note_is_never_the_one_removed(tmp_path):
    files = indexed({"a.md": note("a", FACT), "pinned/b.md": note("b", FACT)})
    result = notes(tmp_path, {**files, "pinned/b.md.bak": files["pinned/b.md"]})
    assert texts_after(result, "merge")["MEMORY.md"] == "- [pinned/b](pinned/b.md) — a hook\n"
    assert groups_of(result, "remove-stray")
    with pytest.raises(Refused, match="md stays"):
        by_hand(result, "pinned/b.md", None, "delete")


def test_says_which_notes_a_full_index_leaves_out(tmp_path):
    files = indexed({f"n{at}.md": note(f"n{at}", f"Item {at}.") for at in range(200)})
    result = notes(tmp_path, {**files, "old.md": note("old")})
    assert [f.related for f in result.findings if f.rule == "content-overflow"] == [("old.md",)]


@pytest.mark.parametrize(("file", "found"), [("CLAUDE.md", []), ("QWEN.md", ["redundant"])])
def test_only_its_own_instructions_make_a_note_redundant(tmp_path, file, found):
    rule = "Never push to the release branch without a signed tag and a green pipeline."
    write_tree(tmp_path, {file: f"- {rule}\n"})
    root = write_tree(tmp_path / ".qwen/team-memory", {"a.md": note("a", rule, "feedback")})
    assert [finding["rule"] for finding in report(root)["findings"]] == found


def test_a_note_is_promoted_only_to_files_that_it_loads(tmp_path):
    root = write_tree(tmp_path / ".qwen/team-memory", {"a.md": note("a")})
    workflow = Workflow(Request(str(root)), may_write=False)
    files = {one.file.name for one in promotions_of(workflow, workflow.store.notes[0])}
    assert files == {"QWEN.md", "AGENTS.md"}
