import pytest

from memclean.model.finding import Severity
from tests.stores import found, indexed, note


def findings_for(body, kind="feedback"):
    return found("section-missing", indexed({"a.md": note("a", body, kind)}))


@pytest.mark.parametrize(
    "body",
    [
        "Rule. **Why:** a. **How to apply:** b.",
        "**Why**: a\n**How to apply (since May):** b",
        "- **why it bit.** a\n- **How:** b",
        "## Why this matters\na\n### 🔧 How To Apply\nb",
        "Why: a\nWhen to apply: b",
        "_Reason:_ a. How to apply: b",
        "Write `**Why` in bold. **Whys:** a. **How to apply:** b.",
        "**原因：** 甲\n**如何应用：** 乙",
    ],
)
def test_the_usual_variants_are_left_alone(body):
    assert findings_for(body) == []


@pytest.mark.parametrize("kind", ["user", "reference"])
def test_other_types_need_no_sections(kind):
    assert findings_for("A fact.", kind) == []


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("Nobody knows why, or how to apply it.", 'No "Why" or "How to apply" section.'),
        ("**Why:** a\n```\n**How to apply:**\n```", 'No "How to apply" section.'),
        ("**How to apply:** b", 'No "Why" section.'),
    ],
)
def test_a_missing_section_is_info(body, message):
    [feedback], [project] = findings_for(body), findings_for(body, "project")
    assert (feedback.message, feedback.severity) == (message, Severity.INFO)
    assert (project.message, project.severity) == (message, Severity.INFO)
