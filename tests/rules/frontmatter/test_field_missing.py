import pytest

from memclean.model.finding import Severity
from tests.layouts.schema import pages as schema
from tests.layouts.wiki import pages as wiki
from tests.stores import audit_of, found, indexed, note


def findings_for(block):
    return found("field-missing", indexed({"a.md": f"---\n{block}\n---\nA fact.\n"}))


@pytest.mark.parametrize(
    "block",
    [
        "name: a\ndescription: b\nmetadata: \n  node_type: memory\n  type: user",
        "name: a\ndescription: >\n  b: c\nmetadata: {type: user}",
        "name: a: b\ndescription: #12\ntype:user",
        "name: a\n  description: b\n  type: user",
        '{"name": "a", "description": "b", "type": "user"}',
    ],
)
def test_fields_in_any_style_and_headers_beyond_reading_are_left_alone(block):
    assert findings_for(block) == []


@pytest.mark.parametrize(
    ("block", "lacks"),
    [
        ("name: a\ndescription: b\nmetadata:\n  node_type: memory", "type"),
        ('name: ""\ndescription: null\ntype: # which?', "name, description and type"),
        ("name: a: b\ntype: user", "description"),
    ],
)
def test_absent_and_empty_fields_are_one_finding(block, lacks):
    [finding] = findings_for(block)
    assert finding.message == f"The frontmatter lacks {lacks}."
    assert finding.severity is Severity.WARNING


@pytest.mark.parametrize("empty", ['""', "~", "null", "NULL", "[]"])
def test_empty_means_the_same_in_every_layout(empty):
    findings = [
        *audit_of(indexed({"a.md": note(empty, description="About a")})).findings,
        *wiki.audit({"a.md": wiki.page(empty)}).findings,
        *schema.audit(schema.store({schema.INES: schema.person(name=empty)})).findings,
    ]
    assert [(finding.rule, finding.key) for finding in findings] == [("field-missing", "name")] * 3
