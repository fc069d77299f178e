import pytest

from memclean.model.finding import Severity
from tests.stores import audit_of, found, groups_of, indexed, note, repaired


@pytest.mark.parametrize("kind", ["Project", '"user"', "reference  # outside", ""])
@pytest.mark.parametrize("name", ["2026-01-02", "404", "3 rules", '"no"'])
def test_known_types_and_names_that_survive_yaml_are_left_alone(kind, name):
    assert found("field-invalid", indexed({"a.md": note(name, type=kind)})) == []


@pytest.mark.parametrize(
    ("path", "kind", "meant"),
    [
        ("a.md", "feedbak", "feedback"),
        ("a.md", "projects", "project"),
        ("a.md", "ref", "reference"),
        ("a.md", "[user]", "user"),
        ("feedback/a.md", "rule", "feedback"),
    ],
)
def test_a_type_is_corrected_where_the_note_tells_it(path, kind, meant):
    audit = audit_of(indexed({path: note("a", type=kind)}))
    assert repaired(audit, "fix-frontmatter")[path].decode() == note("a", type=meant)


@pytest.mark.parametrize(
    "text",
    [note("a", type="preference"), note("a", type="idea"), note("a", metadata="{type: project}")],
)
def test_a_type_that_would_take_a_guess_is_left_to_a_person(text):
    files = indexed({"a.md": text})
    assert [finding.severity for finding in found("field-invalid", files)] == [Severity.WARNING]
    assert groups_of(audit_of(files), "fix-frontmatter") == []


@pytest.mark.parametrize("name", ["no", "1.10", "[WIP]"])
def test_a_name_that_yaml_changes_is_quoted(name):
    audit = audit_of(indexed({"a.md": note(name)}))
    assert f'name: "{name}"\n' in repaired(audit, "fix-frontmatter")["a.md"].decode()


@pytest.mark.parametrize(
    ("kind", "stem", "count", "severities"),
    [
        ("decision", "n", 5, [Severity.INFO]),
        ("decision", "decision_", 2, [Severity.INFO]),
        ("decision", "n", 2, [Severity.WARNING] * 2),
        ("feedbak", "n", 5, [Severity.WARNING] * 5),
        ("rule", "feedback/", 5, [Severity.WARNING] * 5),
    ],
)
def test_a_type_of_the_stores_own_is_one_info(kind, stem, count, severities):
    files = indexed({f"{stem}{n}.md": note(f"n{n}", type=kind) for n in range(count)})
    assert [finding.severity for finding in found("field-invalid", files)] == severities
