"""Facts in an index, hooks, and the entries of one-file memories."""

import pytest

from memclean.audit.groups import build_group
from memclean.audit.keeps import basis_of
from memclean.layouts.plain.layout import PLAIN
from memclean.model.errors import Refused
from memclean.model.evidence import Evidence
from memclean.model.project import Instructions, Project
from memclean.model.settings import Keep, Settings
from tests.stores import NOW, audit_of, found, note, repaired

RULE = "Never deploy on a Friday afternoon."


def under(instructions):
    return Evidence(project=Project("/app", (Instructions("CLAUDE.md", instructions),)))


def preselected(audit, rule):
    [finding] = [finding for finding in audit.findings if finding.rule == rule]
    return audit.preselected([finding], audit.offers_for(finding))


@pytest.mark.parametrize(
    "index",
    [
        "## Billing\n- Run the linter nightly.\n## Search\n- Run the linter nightly.",
        "## Billing\n- Always squash merge.\n## Search\n- Never squash merge.",
        "- Billing\n  - Use npm\n- Search\n  - Use pnpm",
        "- Update README.md with the new flags\n- Update docs/README.md with the new flags",
        "- Tests pass\n- Tests pass",
        "- Always squash merge.\n```\n- Never squash merge.\n```",
        "- [Billing](a.md) — use npm\n- [Search](b.md) — use pnpm",
    ],
)
def test_leaves_alone(index):
    notes = {
        "a.md": note("billing", "Alder.", "project"),
        "b.md": note("search", "Birch.", "project"),
    }
    rules = {finding.rule for finding in audit_of({"MEMORY.md": index, **notes}).findings}
    assert not rules & {"conflict", "near-duplicate"}


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_three_entries_are_one_finding_and_the_repair_leaves_one(end):
    def joined(*entries):
        return f"{end}§{end}".join(entries)

    text = joined(RULE, "Drinks green tea.", RULE.lower(), "Cycles to work.", RULE)
    audit = audit_of({"MEMORY.md": text}, PLAIN)
    choice = preselected(audit, "near-duplicate").choice
    after = repaired(audit, "remove-entry", choice)["MEMORY.md"].decode()
    assert after == joined(RULE, "Drinks green tea.", "Cycles to work.")


def test_of_two_bullets_the_fuller_one_stays():
    fuller = f"- {RULE} Nobody is on call then.\n"
    audit = audit_of({"MEMORY.md": f"- {RULE}\n\n## Gemini Added Memories\n{fuller}"}, PLAIN)
    after = repaired(audit, "remove-entry", preselected(audit, "near-duplicate").choice)
    assert after["MEMORY.md"].decode() == f"## Gemini Added Memories\n{fuller}"


def test_always_and_never_in_the_index():
    audit = audit_of({"MEMORY.md": "# App\n- Always squash merge.\n- Never squash merge.\n"})
    assert preselected(audit, "conflict") is None
    after = repaired(audit, "remove-entry", "remove MEMORY.md:2")
    assert after["MEMORY.md"] == b"# App\n- Never squash merge.\n"


def test_an_entry_can_be_reworded_and_keeps_its_bullet():
    audit = audit_of({"MEMORY.md": "* Always squash merge.\n* Never squash merge.\n"})
    offer = next(offer for offer in audit.offers if offer.choice == "reword MEMORY.md:2")
    [change] = build_group(audit, offer, answer="Rebase release branches.").changes
    assert change.after == b"* Always squash merge.\n* Rebase release branches.\n"
    with pytest.raises(Refused, match="empty"):
        build_group(audit, offer, answer=" § ")


def test_a_hook_that_says_the_opposite_of_its_note():
    files = {"MEMORY.md": "- [Merging](a.md) — never squash merge\n"}
    audit = audit_of(files | {"a.md": note("merging", "Always squash merge.", "feedback")})
    [finding] = [finding for finding in audit.findings if finding.rule == "conflict"]
    assert {clue.source for clue in finding.evidence} == {"a.md:6", "MEMORY.md:1"}
    assert not audit.offers_for(finding)


def test_two_notes_and_their_hooks_are_one_conflict():
    files = {
        "MEMORY.md": "- [A](a.md) — always squash merge\n- [B](b.md) — never squash merge\n",
        "a.md": note("a", "Always squash merge.", "feedback"),
        "b.md": note("b", "Never squash merge.", "feedback"),
    }
    assert [(f.path, f.related) for f in found("conflict", files)] == [("a.md", ("b.md",))]


def test_an_index_fact_that_the_instructions_repeat_or_oppose():
    files = {"MEMORY.md": f"- {RULE}\n- Always squash merge.\n- Drinks green tea.\n"}
    audit = audit_of(files, evidence=under(f"- {RULE}\n- Never squash merge.\n"))
    assert [f.line for f in audit.findings if f.rule == "conflict"] == [2]
    after = repaired(audit, "remove-entry", preselected(audit, "redundant").choice)
    assert after["MEMORY.md"] == b"- Always squash merge.\n- Drinks green tea.\n"


def test_an_entry_with_items_under_it_is_not_removed():
    files = {"MEMORY.md": f"- {RULE}\n  - Hotfixes need Sam's word.\n"}
    audit = audit_of(files, evidence=under(RULE))
    assert [finding.rule for finding in audit.findings] == ["redundant"]
    assert not audit.offers


def test_a_keep_outlasts_changes_to_other_entries():
    index = "- Always squash merge.\n- Never squash merge.\n"
    audit = audit_of({"MEMORY.md": index})
    [finding] = audit.findings
    keep = Keep(finding.id, "conflict", "MEMORY.md", basis_of(audit.store, finding), NOW.date())
    settings = Settings(keeps={keep.id: keep})
    assert not found("conflict", {"MEMORY.md": f"- Drinks tea.\n{index}"}, settings=settings)
    assert found("conflict", {"MEMORY.md": index.replace("squash", "force")}, settings=settings)
