import pytest

from memclean.layouts.plain.layout import PLAIN
from tests.stores import audit_of, found, indexed, note, repaired

STEPS = "- Drain the queue before the switch.\n- Point the proxy at the new host.\n"
STEPS += "- Watch the errors for an hour.\n"


@pytest.mark.parametrize(
    "body",
    [
        "The parser splits on `<|im_end|>` and `</invoke>`.",
        "Qwen ends a turn with <|im_end|>, and wraps calls in <tool_call> tags.",
        "```\n<function_calls>\n</function_calls>\n```",
        "- Candidate: Redis, but our confidence is low.",
        f"## Billing\n{STEPS}## Search\n{STEPS}",
        f"# Billing\n## Steps\n{STEPS}# Search\n## Steps\n{STEPS}",
        f"```\n{STEPS}{STEPS}```",
        "```\n" + "retry in 5 seconds\n" * 9 + "```",
    ],
)
def test_leaves_alone(body):
    assert not found("debris", indexed({"a.md": note("a", body)}))


@pytest.mark.parametrize(
    ("body", "clean"),
    [
        ("Drinks tea.</parameter>\n</invoke>", "Drinks tea."),
        ('Drinks tea.\n<parameter name="body">Green, mostly.', "Drinks tea.\nGreen, mostly."),
        ("Drinks tea.<|im_end|>", "Drinks tea."),
        (f"{STEPS}{STEPS}Then rest.", f"{STEPS}Then rest."),
        (f"{STEPS * 3}Then rest.", f"{STEPS}Then rest."),
        pytest.param(f"{STEPS * 500}Then rest.", f"{STEPS}Then rest.", id="many blocks"),
        pytest.param("Drinks tea.\n" * 2000 + "\nCycles.", "Drinks tea.\n\nCycles.", id="one line"),
        pytest.param("Tea.<|im_end|>\n" * 300 + "Cycles.", "Tea.\nCycles.", id="many tokens"),
        (f"{STEPS}</invoke>\n{STEPS}Then rest.", f"{STEPS}Then rest."),
        (
            f"## Go\n{STEPS}## Tea\nGreen.\n## Go\n{STEPS}## End",
            f"## Go\n{STEPS}## Tea\nGreen.\n## End",
        ),
    ],
)
def test_removes_only_the_debris(body, clean):
    audit = audit_of(indexed({"a.md": note("a", body)}))
    assert repaired(audit, "remove-debris")["a.md"].decode() == note("a", clean)


@pytest.mark.parametrize(
    "raw",
    [
        "- Candidate: User: hi - confidence: 0.00 - status: staged [score=0.86 recalls=0]\n",
        "- Candidate: User: hi\n  - confidence: 0.00\n  - status: staged\n",
    ],
)
def test_pipeline_output_goes_whole_but_is_not_preselected(raw):
    audit = audit_of({"MEMORY.md": f"- Drinks tea.\n{raw}- Cycles.\n"}, PLAIN)
    assert audit.preselected(audit.findings, audit.offers) is None
    assert repaired(audit, "remove-debris")["MEMORY.md"] == b"- Drinks tea.\n- Cycles.\n"


def test_a_repeated_block_of_entries_is_one_finding():
    assert [f.rule for f in audit_of({"MEMORY.md": STEPS * 2}, PLAIN).findings] == ["debris"]
