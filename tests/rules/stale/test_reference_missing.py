import pytest

from tests.projects import audit_in, commit, messages, severities
from tests.stores import repaired, write_tree


@pytest.fixture
def app(tmp_path, home):
    write_tree(home, {"notes/there.md": "", "My Notes/there.md": ""})
    return write_tree(tmp_path / "app", {"docs/there.md": ""})


def missing(project, body, **fields):
    return messages("reference-missing", audit_in(project, body, type="reference", **fields))


@pytest.mark.parametrize(
    "body",
    [
        "path: ~/notes/there.md",
        "path: ~/My Notes/there.md",
        "**Path:** `docs/there.md:12` (the runbook)",
        "path: /docs/there.md",
        "path: https://example.com/gone.md",
        "Location: grafana.internal/d/latency",
        "Path: /api/v1/users",
        "path: ~/logs/*.log",
        "path: $RUNBOOKS/gone.md",
        "Location: Berlin",
        "- **Path**: absolute path to the root",
        "On the build server, the logs are in `/home/ci/logs`.",
        "```yaml\npath: ~/notes/gone.md\n```",
    ],
)
def test_what_is_not_missing(app, body):
    assert missing(app, body) == []


def test_only_reference_notes_are_pointers(app):
    assert messages("reference-missing", audit_in(app, "path: ~/gone.md", type="user")) == []


@pytest.mark.parametrize(
    ("body", "target"),
    [
        ("path: ~/notes/gone.md", "~/notes/gone.md"),
        ("- **Path:** `/no/such folder`", "/no/such folder"),
        ("PATH: docs/gone.md.", "docs/gone.md"),
        (r"path: C:\notes\gone.md", r"C:\notes\gone.md"),
        ("path: file:///no/such%20file.md", "/no/such file.md"),
        ("The runbook lives in ~/notes/gone/.", "~/notes/gone/"),
        ("[Runbook](~/notes/gone.md)", "~/notes/gone.md"),
    ],
)
def test_a_missing_target(app, body, target):
    assert missing(app, body) == [f"{target} is not on this machine."]


def test_a_target_in_the_frontmatter_and_its_repair(app):
    audit = audit_in(app, "The runbook.", type="reference", path='"~/gone.md"')
    assert messages("reference-missing", audit) == ["~/gone.md is not on this machine."]
    assert "archive/a.md.archived" in repaired(audit, "archive")


def test_without_a_project_a_relative_target_is_neither_missing_nor_there(tmp_path):
    audit = audit_in(tmp_path / "lost", "path: docs/a.txt\npath: ~/gone.md", type="reference")
    assert audit.store.evidence.targets == {"~/gone.md": False}


def test_a_target_that_moved_is_left_to_path_moved(app):
    commit(app, {"docs/run.md": "Steps."})
    commit(app, move={"docs/run.md": "ops/run.md"})
    audit = audit_in(app, "path: docs/run.md", type="reference")
    assert messages("reference-missing", audit) == []
    assert messages("path-moved", audit) == ["docs/run.md is now ops/run.md."]


def test_only_a_labelled_target_of_a_note_that_stays_on_this_machine_is_a_warning(app):
    def severity(body, **where):
        return severities("reference-missing", audit_in(app, body, type="reference", **where))

    commit(app, ["memory/a.md"])
    assert severity("path: ~/gone.md") == ["warning"]
    assert severity("It lives in ~/gone.md.") == ["info"]
    assert severity("path: ~/gone.md", store=app / "memory") == ["info"]
