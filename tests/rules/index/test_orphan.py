import pytest
from msgspec.structs import replace

from memclean.model.evidence import Evidence
from memclean.model.project import Project
from memclean.model.snapshot import Skipped
from memclean.tui.views.note_details import reading_rows
from tests import command
from tests.indexes import audit, findings, store_with
from tests.projects import commit
from tests.stores import audit_of, groups_of, note, repaired, snapshot_of, write_tree

A = "- [A](a.md) — a hook\n"


def orphans(files):
    return [finding.path for finding in findings("orphan", files)]


@pytest.mark.parametrize(
    "pointer",
    [
        "[it](sub/feedback_real_db.md)",
        "[[feedback-real-db]]",
        "[[real_db]]",
        "`sub/feedback_real_db.md`",
        "feedback_real_db.md",
        "`feedback_real_db`",
        "[it](~/.claude/projects/x/memory/sub/feedback_real_db.md)",
    ],
)
def test_a_note_is_reached_from_the_index_or_through_a_note(pointer):
    assert orphans(store_with(f"- {pointer}\n", "sub/feedback_real_db")) == []
    assert orphans(store_with(A, "sub/feedback_real_db", a=note("a", f"See {pointer}."))) == []


@pytest.mark.parametrize("pointer", ["[Retros](retros/)", "Retros are in `retros/`"])
def test_an_entry_for_a_folder_reaches_its_notes(pointer):
    assert orphans(store_with(f"- {pointer}\n", "retros/one")) == []


def test_a_second_level_index_reaches_its_notes():
    assert orphans(store_with("- [More](more.md)\n", "a", more=A)) == []


def test_files_that_are_not_notes_are_no_orphans():
    assert orphans(store_with("", "README", "archive/old", "2026-03-01", ".trash/x")) == []


def test_a_link_in_another_case_is_one_fault_not_two():
    assert orphans(store_with("- [A](A.md)\n", "a")) == []


def test_nothing_is_judged_while_an_index_is_unread():
    snapshot = snapshot_of(store_with("- [More](MEMORY-more.md)\n", "a"))
    assert orphans(replace(snapshot, skipped={"MEMORY-more.md": Skipped("too large")})) == []


@pytest.mark.parametrize(
    "index", ["", f"<!-- {A} -->\n", f"```\n{A}```\n", "- Write `[A](a.md)`\n", "- a word\n"]
)
def test_finds_an_unlisted_note(index):
    assert orphans(store_with(index, "a")) == ["a.md"]


def test_notes_that_only_link_to_each_other_are_orphans():
    assert orphans(store_with("", a=note("a", "[[b]]"), b=note("b", "[[a]]"))) == ["a.md", "b.md"]


def test_an_archived_note_leads_nowhere():
    files = store_with("- [Old](archive/old.md)\n", "a") | {"archive/old.md": note("old", "[[a]]")}
    assert orphans(files) == ["a.md"]


def test_a_store_inside_the_store_is_one_hint():
    files = store_with("", "inner/a", "inner/b") | {"inner/MEMORY.md": A}
    assert [(f.path, f.severity.value) for f in findings("orphan", files)] == [
        ("inner/b.md", "warning"),
        ("inner/MEMORY.md", "info"),
    ]


def test_an_orphan_and_a_dangling_link_get_separate_groups():
    result = audit(store_with("- [B](b.md) — a hook\n", "a"))
    assert [finding.rule for finding in result.findings] == ["dangling-link", "orphan"]
    assert groups_of(result, "remove-link")[0].findings == (result.findings[0].id,)
    assert groups_of(result, "add-to-index")[0].findings == (result.findings[1].id,)
    assert groups_of(result, "retarget-link") == []


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("Read [the rules](.claude/memory/a.md) first.", []),
        ("@.claude/memory/a.md", []),
        ("The rules are in `.claude/memory/a.md`.", []),
        ("Read [the rules](docs/a.md), and a.md.", ["a.md", "b.md"]),
    ],
)
def test_a_note_that_the_instructions_lead_to_is_reached(tmp_path, line, left):
    project = tmp_path / "app"
    files = store_with("- [C](c.md)\n", "b", "c", "d", a=note("a", "See [[b]]."))
    commit(project, {"CLAUDE.md": f"{line}\n"})
    root = write_tree(project / ".claude/memory", files)
    assert [f["path"] for f in command.findings("orphan", root, "--no-sessions")] == [*left, "d.md"]


def test_a_name_of_eight_digits_is_no_daily_log():
    assert orphans(store_with("", "48213377", "20260314")) == ["48213377.md"]


@pytest.mark.parametrize(
    ("line", "own_file", "left"),
    [
        ("- [A](a.md) — the steps are in `PLAN.md`", "PLAN.md", ["PLAN.md"]),
        ("- [A](a.md) — the steps are in `PLAN.md`", "docs/PLAN.md", ["PLAN.md"]),
        ("- [A](a.md) — the steps are in `PLAN.md`", "OTHER.md", []),
        ("- [A](a.md) — the steps are in [the plan](PLAN.md)", "PLAN.md", []),
        ("- [A](a.md)\n- `PLAN.md` — the steps", "PLAN.md", []),
    ],
)
def test_a_name_in_passing_may_mean_the_projects_file(tmp_path, line, own_file, left):
    commit(tmp_path / "app", {own_file: "# Steps\n"})
    root = write_tree(tmp_path / "app/.claude/memory", store_with(f"{line}\n", "a", "PLAN"))
    assert [f["path"] for f in command.findings("orphan", root, "--no-sessions")] == left


def test_a_note_is_repaired_without_touching_mentions_of_the_projects_file():
    line = "- [A](a.md) — the steps are in `PLAN.md`\n"
    project = Project("/app", shared_names=frozenset({"PLAN.md"}))
    result = audit_of(store_with(line, "a", "PLAN"), evidence=Evidence(project=project))
    assert repaired(result, "archive")["MEMORY.md"].decode() == line
    assert "(PLAN.md)" in repaired(result, "add-to-index")["MEMORY.md"].decode()


def test_the_review_calls_only_an_orphan_unlisted():
    store = audit(store_with(A, "b", "c", a=note("a", "See [[b]]."))).store
    shown = {n.path: str(reading_rows(store, n)[0]) for n in store.memories}
    assert [path for path in shown if "No index lists it" in shown[path]] == ["c.md"]
