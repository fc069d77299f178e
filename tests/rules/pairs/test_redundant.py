import pytest

from memclean.model.evidence import Evidence
from memclean.model.project import Instructions, Project
from tests.stores import found, indexed, note

RULES = """# Rules

- Use pnpm
- Always run the linter before committing.
- Never push directly to main.
- Lines are at most 100 characters long.

```
git push --force origin release
```
"""


def against_rules(rule, body):
    evidence = Evidence(project=Project("/project", (Instructions("CLAUDE.md", RULES),)))
    return found(rule, indexed({"a.md": note("a", body)}), evidence=evidence)


@pytest.mark.parametrize(
    "body",
    [
        "Invoices are rounded to whole cents.",
        "The pnpm store is corrupted by the antivirus scanner on shared laptops.",
        "Push to your feature branch after every task.",
        "Never force push to the release branch.",
    ],
)
def test_leaves_a_note_with_its_own_fact_alone(body):
    assert not against_rules("redundant", body) + against_rules("conflict", body)


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("Use pnpm", 3),
        ("Use pnpm, not npm.\n\n**Why:** The lock file broke twice.", 3),
        ("Before you commit, run the linter.", 4),
        ("Do not push to main.", 5),
    ],
)
def test_shows_both_texts(body, line):
    [finding] = against_rules("redundant", body)
    ours, theirs = finding.evidence
    assert ours.text in body
    assert (theirs.source, f"- {theirs.text}") == (f"CLAUDE.md:{line}", RULES.split("\n")[line - 1])


@pytest.mark.parametrize(
    ("body", "line"),
    [("Use npm.", 3), ("Push directly to main.", 5), ("Lines are at most 80 characters long.", 6)],
)
def test_a_note_that_says_otherwise_is_a_conflict(body, line):
    [finding] = against_rules("conflict", body)
    assert finding.evidence[1].source == f"CLAUDE.md:{line}"
    assert not against_rules("redundant", body)
