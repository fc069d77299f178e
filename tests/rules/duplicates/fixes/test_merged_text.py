import pytest

from memclean.model.errors import Refused
from memclean.rules.duplicates.fixes.dropped_lines import dropped_lines
from memclean.rules.duplicates.fixes.merged_text import combined
from tests.stores import document_of, note

RULE = "Round fares down.\n\n**Why:** Refunds were short.\n\n**How to apply:** Use the helper."


def combination(keep, drop):
    return combined(document_of(note("a", keep)), document_of(note("a", drop)))


@pytest.mark.parametrize(
    ("keep", "drop", "result"),
    [
        (RULE, RULE, RULE),
        ("Tag it\nBuild it\nShip it", "Tag it\nSign the notes\nBuild it\nShip it", None),
        ("- Tag it.\n- Ship it.", "- Tag it.\n- Sign the notes.\n- Ship it.", None),
        ("1. Tag it.\n2. Build it.", "1. Tag it.\n2. Build it.\n3. Tell support.", None),
        ("| a | b |\n|---|---|\n| x | y |", "| a | b |\n|---|---|\n| x | y |\n| p | q |", None),
        ("Use a real database.", "Use a real Postgres database.", None),
        ("Round fares down.", RULE, None),
        (
            f"{RULE}\n\n**Trap:** Tolls come in cents.",
            f"{RULE.removesuffix('Use the helper.')}Ask finance.\n\n**Tip:** Log both amounts.",
            f"{RULE}\n\nAsk finance.\n\n**Trap:** Tolls come in cents.\n\n"
            "**Tip:** Log both amounts.",
        ),
        (
            "- Tag it.\n  - Sign the notes.",
            "- Tag it.\n- Tell support.",
            "- Tag it.\n  - Sign the notes.\n- Tell support.",
        ),
        (
            "- Tag it.\n- Tell support.",
            "- Tag it.\n  - Sign the notes.",
            "- Tag it.\n  - Sign the notes.\n- Tell support.",
        ),
        (
            RULE,
            "Round fares down. Tips are exempt.\n\n**Why:** An auditor asked.",
            "Round fares down. Tips are exempt.\n\n**Why:** Refunds were short.\n\n"
            "An auditor asked.\n\n**How to apply:** Use the helper.",
        ),
        (
            "# Fares\n\nRound down.\n\n## Tips\n\nExempt.",
            "# Prices\n\nRound down.\n\n## Tolls\n\nCharged at cost.",
            "# Fares\n\nRound down.\n\n## Tips\n\nExempt.\n\n## Tolls\n\nCharged at cost.",
        ),
    ],
)
def test_adds_only_what_is_missing_in_its_place(keep, drop, result):
    assert combination(keep, drop) == note("a", result or drop)


@pytest.mark.parametrize(
    ("keep", "drop"),
    [
        ("Keep the canary up for 10 minutes.", "Keep the canary up for 30 minutes."),
        ("Restart the workers at night.", "Never restart the workers at night."),
        ("Enabled the editor plugins.", "Commented out the editor plugins."),
        ("1. Tag it.\n2. Build it.", "1. Tag it.\n2. Sign the notes.\n3. Build it."),
        (RULE, "Tips are exempt.\n\n**Why:** An auditor asked."),
        (RULE, "Round fares down.\n\n**Why it matters:** An auditor asked."),
        ("Always:\n- Tag the commit.", "Only on request:\n- Tag the commit."),
        ("## Do\n\n- Tag the commit.", "## Avoid\n\n- Tag the commit."),
    ],
)
def test_refuses_what_takes_judgement(keep, drop):
    with pytest.raises(Refused, match="editor"):
        combination(keep, drop)


def test_a_reason_that_lost_only_its_label_is_not_listed_as_dropped():
    drop = document_of(note("a", "Round fares down.\n\n**Why:** An auditor asked."))
    assert dropped_lines(combined(document_of(note("a", RULE)), drop), drop) == []
