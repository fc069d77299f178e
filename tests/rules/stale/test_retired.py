import pytest

from memclean.store.status import is_finished, is_tracker
from tests.projects import messages, severities
from tests.stores import audit_of, document_of, groups_of, indexed, note, repaired

LIVE = {"MEMORY.md": "- [B](b.md) — tea\n", "b.md": note("b", "Drinks tea.")}


@pytest.mark.parametrize(
    "text",
    [
        note("a", superseded_by="[]"),
        note("a", superseded_by="null"),
        note("a", "Retired the old queue in May."),
        note("a", "Stale caches break the build."),
        note("a", "Promoted Author to an entity."),
        note("a", "**Superseded in part.** The port holds."),
        note("a", "A rule.\n\n## Ports\n\n**Superseded 2026-03-01.** See below."),
    ],
)
def test_what_is_not_retired(text):
    assert not messages("retired", audit_of(indexed({"a.md": text})))


@pytest.mark.parametrize(
    "text",
    [
        note("a", superseded_by="b.md"),
        note("a", superseded_by="\n  - b.md"),
        note("a", promoted_to="CLAUDE.md"),
        note("a", status="Superseded"),
        note("a", "# Ports\n\n> **SUPERSEDED 2026-03-01.** Ports come from the config."),
        note("a", "Promoted to CLAUDE.md."),
        note("a", "\n> OBSOLETE: ports come from the config.").replace("\n", "\r\n"),
    ],
)
def test_a_retired_note_is_a_warning_only_while_it_is_listed(text):
    assert severities("retired", audit_of(indexed({"a.md": text}))) == ["warning"]
    assert severities("retired", audit_of({**LIVE, "a.md": text})) == ["info"]


def test_it_is_offered_the_archive_and_never_the_index():
    audit = audit_of({**LIVE, "a.md": note("a", superseded_by="b.md")})
    assert [offer.mechanism for offer in audit.offers] == ["archive"]
    assert not messages("orphan", audit)
    repaired(audit, "archive")


def test_a_new_index_leaves_it_out():
    audit = audit_of({"a.md": note("a", superseded_by="b.md"), "b.md": LIVE["b.md"]})
    assert "a.md" not in str(repaired(audit, "add-to-index")["MEMORY.md"])


def test_an_index_retires_a_note_by_striking_its_name_through():
    index = LIVE["MEMORY.md"] + "- ~~old_ports.md~~ promoted to CLAUDE.md\n- ~~Use npm~~ b.md\n"
    audit = audit_of({**LIVE, "MEMORY.md": index, "old_ports.md": note("ports")})
    assert [(f.path, f.severity) for f in audit.findings if f.rule == "retired"] == [
        ("old_ports.md", "info")
    ]


def test_a_live_note_never_gives_way_to_its_retired_copy():
    body = "Deploy from the staging branch, after the smoke tests have passed."
    files = indexed({"a.md": note("a", body, superseded_by="b.md"), "b.md": note("b", body)})
    merges = groups_of(audit_of(files), "merge")
    assert [group.title for group in merges] == ["Keep b.md and archive a.md"]


@pytest.mark.parametrize(("status", "topics"), [("active", 1), ("retired", 0)])
def test_it_makes_no_topic_with_its_successor_alone(status, topics):
    old = note("a", "Deploy staging with the blue pipeline, then warm the cache.", status=status)
    new = note("b", "Warm the cache first. The green pipeline can then deploy to staging.")
    assert len(messages("overlap", audit_of(indexed({"a.md": old, "b.md": new})))) == topics


def test_a_live_notes_link_to_it_is_pointed_out():
    files = {**LIVE, "a.md": note("a", status="retired"), "b.md": note("b", "See [[a]].")}
    assert messages("retired", audit_of(files)) == ["Marked as retired; b.md links to it."]


@pytest.mark.parametrize(
    ("description", "type", "expected"),
    [
        ("Search shipped in May", "project", True),
        ("Search shipped, ranking still open", "project", False),
        ("DONE search rewrite", "project", True),
        ("Search rewrite — all phases complete", "project", True),
        ("Fixed in v2.1 (#40) — the cache key", "project", True),
        ("The refactor, 16 PRs, shipped. Lifted the back end", "project", True),
        ("A fixture hid the bug that shipped", "project", False),
        ("The bug shipped in May because a fixture hid it", "project", False),
        ("Built with Vite", "project", False),
        ("Errors shrink at fixed step size", "project", False),
        ("Badge colours: draft, merged, closed", "project", False),
        ("Tag states: draft, active, done", "project", False),
        ("Notes per shipped feature", "project", False),
        ("Search is not done", "project", False),
        ("Say when work is done", "feedback", False),
    ],
)
def test_finished_work(description, type, expected):
    assert is_finished(document_of(note("a", type=type, description=description))) is expected


@pytest.mark.parametrize(
    ("path", "description", "expected"),
    [
        ("project_status.md", "Where things stand", True),
        ("handoff-2026-05-01.md", "Where things stand", True),
        ("a.md", "Status of the billing migration", True),
        ("a.md", "Billing roadmap: three phases", True),
        ("status-badge.md", "Status badge: colours and sizes", False),
        ("progress-bar.md", "Design of the progress bar", False),
        ("tag.md", "Tag states: todo, in progress, done", False),
        ("badge.md", "A badge for the order status", False),
    ],
)
def test_a_tracker_has_a_status_as_its_subject(path, description, expected):
    text = note("a", type="project", description=description)
    assert is_tracker(audit_of(indexed({path: text})).store.documents[path]) is expected
