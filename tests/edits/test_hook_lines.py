import pytest

from memclean.edits.index import hook_lines
from memclean.model.errors import Refused
from memclean.workflow.proposals import edited, reworded
from tests.stores import audit_of, note

OLD = note("Three agents", "Run at most three.", description="Run at most three agents")
NEW = note("Eight agents", "Run at most eight.", description="Run at most eight agents")
LINE = "- [Three agents](agents.md) — Run at most three agents"


def listed(line, text=OLD, **more):
    audit = audit_of({"MEMORY.md": f"# Index\n\n{line}\n", "agents.md": text, **more})
    document = audit.store.documents["agents.md"]
    return audit, document, hook_lines.line_for(audit.store, document)


def test_a_hook_in_the_owners_words_does_not_follow():
    _, document, entry = listed("- [Limits](agents.md) — keep the fleet small")
    assert hook_lines.following(entry.text, document, NEW) == entry.text


def test_a_quoted_title_and_description_follow_the_note():
    _, document, entry = listed(LINE)
    assert hook_lines.following(entry.text, document, NEW) == (
        "- [Eight agents](agents.md) — Run at most eight agents"
    )


def test_a_line_with_a_secret_is_not_offered():
    secret = "ghp" + "_" + "x7Kq2mVd9RtB4fWn8LcZs1Hy6pJa3GuE5oTe"
    assert listed(f"- [A](agents.md) — {secret}")[2] is None


def test_a_passing_mention_is_no_hook_but_a_second_level_line_is():
    assert listed("The fleet is small, as we wrote in [a note](agents.md) once.")[2] is None
    more = {"MEMORY-more.md": f"# More\n\n{LINE}\n"}
    assert listed("- [More](MEMORY-more.md)", **more)[2].document.path == "MEMORY-more.md"


def test_note_and_hook_change_in_one_group_and_keep_their_line_ends():
    audit = audit_of({"MEMORY.md": f"# Index\r\n\r\n{LINE}\r\n", "agents.md": OLD})
    document = audit.store.documents["agents.md"]
    listing = hook_lines.Listing(
        hook_lines.line_for(audit.store, document), "- [Eight](agents.md) — eight"
    )
    changes = {c.path: c.after.decode() for c in edited(document, NEW, listing)(audit).changes}
    assert changes == {"agents.md": NEW, "MEMORY.md": f"# Index\r\n\r\n{listing[1]}\r\n"}


def test_an_edit_that_leaves_the_hook_says_so():
    audit, document, entry = listed(LINE)
    assert LINE in edited(document, NEW, hook_lines.Listing(entry, LINE))(audit).remarks[0]


def test_a_reworded_line_keeps_its_link_and_yields_to_a_newer_one():
    audit, _, entry = listed(LINE)
    with pytest.raises(Refused, match=r"would lose its link to agents\.md"):
        reworded({entry: "- Three agents"})(audit)
    with pytest.raises(Refused, match="changed meanwhile"):
        reworded({entry: "- [A](agents.md)"})(listed(f"{LINE}, or four")[0])
    moved = listed(f"- A new fact.\n{LINE}")[0]
    (change,) = reworded({entry: "- [A](agents.md)"})(moved).changes
    assert change.after.endswith(b"- A new fact.\n- [A](agents.md)\n")


def test_a_shorter_wording_comes_first_only_if_the_note_has_what_it_drops():
    hook = "Never start a fourth. The laptop overheats at 97 degrees"
    audit, _, entry = listed(f"- [A](agents.md) — {hook}")
    assert hook_lines.wordings_of(audit.store, entry)[0] == hook
    (remark,) = reworded({entry: "- [A](agents.md) — Never start a fourth"})(audit).remarks
    assert "laptop, overheats" in remark
    audit, _, entry = listed(f"- [A](agents.md) — {hook}", note("A", hook))
    assert hook_lines.wordings_of(audit.store, entry)[0] == "Never start a fourth"


def test_no_wording_is_suggested_that_drops_a_link():
    hook = "Never start a fourth. See [the budget](budget.md)"
    audit, _, entry = listed(f"- [A](agents.md) — {hook}")
    assert hook_lines.wordings_of(audit.store, entry) == [hook]


def test_a_cut_hook_that_names_a_project_file_is_offered_the_description():
    start = "Each day's tasks go in `docs/tasks-YYYY-MM-DD.md`, and never in one rolling"
    whole = "Each day has a task file of its own"
    audit, _, entry = listed(f"- [A](agents.md) — {start} …", note("A", start, description=whole))
    assert hook_lines.wordings_of(audit.store, entry)[0] == whole
