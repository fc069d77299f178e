from memclean.audit.groups import build_group
from memclean.rules.duplicates.fixes.choose_sentence import holding_offer, sides_of
from tests.stores import audit_of, note


def test_a_hook_never_gets_the_words_of_another_note():
    index = (
        "- [Old](a.md) — always squash merge pull requests into main\n"
        "- [New](b.md) — never squash merge pull requests into main\n"
    )
    notes = {"a.md": note("Old", "Reverts stay simple."), "b.md": note("New", "It helps bisect.")}
    audit = audit_of({"MEMORY.md": index, **notes})
    [conflict] = [finding for finding in audit.findings if finding.rule == "conflict"]
    holds = next(side for side in sides_of(audit.store, conflict) if "never" in side.text)
    group = build_group(audit, holding_offer(audit.store, conflict, holds))
    [change] = group.changes
    assert change.after.decode().splitlines() == ["- [Old](a.md)", index.splitlines()[1]]
    assert "a.md is unchanged, and may still say it." in group.remarks
