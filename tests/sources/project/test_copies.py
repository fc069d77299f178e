import pytest

from memclean.advisor.known import finding_lines
from memclean.model.machine import Location
from memclean.workflow.keeping import KeepOptions, keep_findings
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow
from tests.projects import commit
from tests.stores import indexed, note, write_tree

DESIGN = """# Kiln design

The kiln has 61 shelves, stacked in three bays.
Each bay is fired on its own, so that a cracked pot spoils only its neighbours.
Glazes are mixed on the morning of a firing and sieved twice.
The door stays shut until the chamber has cooled to the warmth of a hand.
"""
NEWER = DESIGN.replace("61", "7")
OTHER = "# Kiln design\n\nAsk before changing how the shelves look, and show a sketch first.\n"


def opened(root, text, name="DESIGN.md"):
    write_tree(root / "memory", {**indexed({"a.md": note("a")}), name: text})
    return Workflow(Request(), may_write=True, at=Location(root / "memory", root))


def audited(root, text, name="DESIGN.md"):
    return opened(root, text, name).audit


def about(audit, name="DESIGN.md"):
    return [f for f in audit.findings if f.path == name and f.rule in ("redundant", "orphan")]


@pytest.mark.parametrize(
    "files",
    [
        {"DESIGN.md": OTHER},
        {"DESIGN.md": OTHER + DESIGN.split("\n")[3]},
        {"backup/DESIGN.md": DESIGN, "backup/MEMORY.md": "- [Design](DESIGN.md)\n"},
        {"PLAN.md": DESIGN},
    ],
)
def test_a_namesake_or_a_backup_makes_no_copy(tmp_path, files):
    commit(tmp_path / "app", files)
    assert [f.rule for f in about(audited(tmp_path / "app", DESIGN))] == ["orphan"]


@pytest.mark.parametrize(
    ("versions", "text", "said", "is_preselected"),
    [
        ([DESIGN], DESIGN, "which says the same", True),
        ([DESIGN], "\ufeff" + DESIGN.replace(", ", ",\n").replace("\n", "\r\n"), "the same", True),
        ([DESIGN], note("design", DESIGN), "which says the same", True),
        ([DESIGN, NEWER], DESIGN, "An outdated copy", True),
        ([DESIGN, f"{DESIGN}Ash is swept weekly.\n"], DESIGN, "An outdated copy", True),
        ([DESIGN, OTHER + DESIGN.split("\n")[3]], DESIGN, "An outdated copy", True),
        ([DESIGN, NEWER], f"{DESIGN}Ash is swept weekly.\n", "has 1 line of its own", False),
        ([NEWER], DESIGN, "but for 1 line", False),
    ],
)
def test_a_copy_is_offered_for_the_archive_not_the_index(
    tmp_path, versions, text, said, is_preselected
):
    for version in versions:
        commit(tmp_path / "app", {"DESIGN.md": version})
    audit = audited(tmp_path / "app", text)
    [finding] = about(audit)
    assert said in finding.message
    assert [offer.mechanism for offer in audit.offers_for(finding)] == ["archive"]
    assert bool(audit.preselected([finding], audit.offers_for(finding))) is is_preselected


@pytest.mark.parametrize(
    ("file", "name"), [("art/DESIGN.md", "DESIGN.md"), ("docs/kiln/Design.md", "design.md")]
)
def test_the_file_is_found_in_a_folder_and_without_git(tmp_path, file, name):
    [finding] = about(audited(write_tree(tmp_path / "app", {file: DESIGN}), DESIGN, name), name)
    assert file in finding.message


def test_an_advisor_is_told_both_values(tmp_path):
    for version in (DESIGN, NEWER):
        commit(tmp_path / "app", {"DESIGN.md": version})
    audit = audited(tmp_path / "app", DESIGN)
    proved = [finding for finding in audit.findings if not finding.is_lead]
    [told] = finding_lines(audit.store, proved, ["DESIGN.md"])
    assert "An outdated copy" in told
    assert "61 shelves" in told
    assert "the project's DESIGN.md:3: The kiln has 7 shelves" in told


def test_a_copy_that_is_kept_is_an_orphan(tmp_path):
    workflow = opened(write_tree(tmp_path / "app", {"DESIGN.md": DESIGN}), DESIGN)
    keep_findings(workflow, about(workflow.audit), KeepOptions())
    assert [f.rule for f in about(workflow.audit)] == ["orphan"]
