"""What is reported of the instruction files, and where else a rule may live."""

import pytest

from tests.command import findings, memclean, report
from tests.projects import LATER, commit
from tests.stores import indexed, note, write_tree

RULE = "Never rename a database column without a migration."
TOKEN = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"


def project(tmp_path, files, **fields):
    notes = indexed({"a.md": note("a", RULE, "user", RULE, **fields)})
    write_tree(tmp_path / "app", files)
    return write_tree(tmp_path / "app/memory", notes), "--project", tmp_path / "app"


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        (".claude/skills/db/SKILL.md", {}),
        (".claude/rules/db.md", {}),
        ("docs/db.md", {"promoted_to": "docs/db.md#columns"}),
    ],
)
def test_a_rule_that_now_lives_elsewhere(tmp_path, path, fields):
    files = {path: f"---\npaths: [db/**]\n---\n{RULE}\n"}
    [finding] = findings("redundant", *project(tmp_path, files, **fields))
    assert finding["message"].startswith(f"{path}:4, which loads on demand, already says this")


def test_promoted_to_reads_nothing_outside_the_project(tmp_path):
    write_tree(tmp_path, {"other.md": RULE})
    assert not findings("redundant", *project(tmp_path, {}, promoted_to="../other.md"))


def test_a_skill_may_make_an_exception(tmp_path):
    files = {".claude/skills/db/SKILL.md": RULE.replace("Never", "Always")}
    assert not findings("conflict", *project(tmp_path, files))


@pytest.mark.parametrize(
    "text",
    [
        "## Billing\n- Always squash merge.\n## Search\n- Never squash merge.\n",
        "- Billing\n  - Always squash merge.\n- Search\n  - Never squash merge.\n",
    ],
)
def test_instructions_with_cases_of_their_own_agree(tmp_path, text):
    assert not findings("conflict", *project(tmp_path, {"CLAUDE.md": text}))


def test_a_secret_a_conflict_and_a_moved_path_are_reported_without_repairs(tmp_path):
    commit(tmp_path / "app", ["src/old/jobs.py"])
    commit(tmp_path / "app", move={"src/old/jobs.py": "src/work/jobs.py"}, when=LATER)
    lines = ["Always squash merge.", "Never squash merge.", f"Push with {TOKEN}"]
    text = "".join(f"- {line}\n" for line in [*lines, "Retries live in `src/old/jobs.py`."])
    arguments = project(tmp_path, {"CLAUDE.md": text})
    audit = report(*arguments)
    outside = {f["rule"]: f for f in audit["findings"] if f["path"] == "../CLAUDE.md"}
    assert {rule: f["line"] for rule, f in outside.items()} == {
        "conflict": 1,
        "credential": 3,
        "path-moved": 4,
    }
    assert audit["outcome"] == "complete"
    assert not audit["groups"]
    for form in ("text", "json", "sarif", "github"):
        assert TOKEN[8:] not in memclean("audit", *arguments, "--format", form).out
    assert "file=CLAUDE.md,line=3" in memclean("audit", *arguments, "--format", "github").out
    for finding in outside.values():
        assert memclean("keep", *arguments, "--finding", finding["id"]).status == 0
    assert not [f for f in report(*arguments)["findings"] if f["path"] == "../CLAUDE.md"]


def test_archiving_a_note_names_the_instruction_that_cites_it(tmp_path):
    write_tree(tmp_path / "app", {"CLAUDE.md": "# App\n\nSee `memory/feedback_columns.md`.\n"})
    old = note("columns", "**SUPERSEDED** by the migration tool.")
    root = write_tree(tmp_path / "app/memory", indexed({"feedback_columns.md": old}))
    groups = report(root, "--project", tmp_path / "app")["groups"]
    [archive] = [group for group in groups if group["mechanism"] == "archive"]
    assert "The old name still stands in CLAUDE.md:3; that is left to you." in archive["remarks"]
