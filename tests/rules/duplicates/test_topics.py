import pytest

from memclean.edits.removal import archive_offer
from memclean.model.evidence import Evidence
from memclean.model.project import Instructions, Project
from memclean.rules.duplicates.nearest import nearest_to
from memclean.workflow.proposals import requested, undone
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow
from tests.command import findings, memclean, report
from tests.stores import audit_of, found, indexed, note, write_tree

CENTS = [
    "Invoices are rounded to whole cents.",
    "Round each invoice to a whole cent.",
    "Whole cents: invoice rounding.",
    "When rounding an invoice, keep cents whole.",
]
UNRELATED = {"tea.md": note("tea", "Drinks green tea."), "bike.md": note("bike", "Cycles to work.")}


def under(instructions):
    return Evidence(project=Project("/app", (Instructions("CLAUDE.md", instructions),)))


def harbour(pairs):
    """Twice as many notes, which are close two by two."""
    texts = {"a": "Quay{0} has berth{0} for ship{0}.", "b": "Moor ship{0} at berth{0} of quay{0}."}
    bodies = {f"{side}{n}.md": text.format(n) for n in range(pairs) for side, text in texts.items()}
    return indexed({path: note("n", body) for path, body in bodies.items()})


def test_four_notes_are_one_topic_with_the_lines_that_load_about_it():
    files = indexed({f"n{at}.md": note("n", body) for at, body in enumerate(CENTS)} | UNRELATED)
    evidence = under("- Ask before a deploy.\n- Invoice totals are in cents, never floats.\n")
    [finding] = found("overlap", files, evidence=evidence)
    assert {finding.path, *finding.related} == {"n0.md", "n1.md", "n2.md", "n3.md"}
    assert {line.line for line in finding.data.index_lines} == {1, 2, 3, 4}
    assert [line.place for line in finding.data.instruction_lines] == ["CLAUDE.md:2"]
    for passage in finding.data.members + finding.data.index_lines:
        assert files[passage.path][passage.start : passage.end] == passage.text
    assert len(finding.evidence) == 9


def test_a_topic_has_at_most_six_members():
    files = {f"n{n}.md": note("n", f"{CENTS[n % 4]} Own{n}a own{n}b own{n}c.") for n in range(9)}
    assert max(len(finding.data.members) for finding in found("overlap", indexed(files))) == 6


def test_limits_that_differ_meet_through_the_instructions():
    files = harbour(20)
    files["team.md"] = note("team", "Name test files after their issue.", "feedback")
    files["MEMORY.md"] += (
        "- Max 3 agents, each in a worktree.\n- [Team](team.md) — 4 devs at once\n"
    )
    evidence = under("Up to 8 dev agents work in parallel.")
    topics = [finding.data for finding in found("overlap", files, evidence=evidence)]
    [topic] = [topic for topic in topics if "team.md" in topic.notes]
    said = " ".join(passage.text for passage in topic.passages)
    assert all(limit in said for limit in ("3 agents", "4 devs", "8 dev agents"))


def test_the_nearest_to_a_note_leaves_out_its_own_hook():
    files = {"a.md": note("a", CENTS[0]), "b.md": note("b", CENTS[1]), **UNRELATED}
    files["MEMORY.md"] = "- [A](a.md) — invoice cents\n- [B](b.md) — round invoices\n- Tea, daily\n"
    store = audit_of(files, evidence=under("Ask first.\n\nRound invoices last.")).store
    near = nearest_to(store, "a.md")
    places = [passage.place for passage in near.notes + near.index_lines + near.instruction_lines]
    assert places == ["b.md", "MEMORY.md:2", "CLAUDE.md:3"]


@pytest.mark.parametrize("mechanism", ["merge", "archive", "keep"])
def test_the_list_does_not_refill_from_run_to_run(tmp_path, mechanism):
    store = write_tree(tmp_path / "memory", harbour(20))
    for left in (4, 3, 2, 1):
        now = report(store)
        topics = [finding["id"] for finding in now["findings"] if finding["rule"] == "overlap"]
        assert len(topics) == left
        if mechanism == "keep":
            assert memclean("keep", store, "--finding", topics[0]).status == 0
        else:
            groups = (g for g in now["groups"] if topics[0] in g["findings"])
            group = next(g["id"] for g in groups if g["mechanism"] == mechanism)
            memclean("apply", store, "--confirm", group)
    assert not findings("overlap", store)
    write_tree(store, {"c19.md": note("n", "Berth19 of quay19 takes ship19 at dawn.")})
    if mechanism != "keep":
        [topic] = findings("overlap", store)
        assert "c19.md" in (topic["path"], *topic["related"])


def rounding(tmp_path):
    notes = {f"{name}.md": note(name, text) for name, text in zip("abcd", CENTS, strict=True)}
    notes["a.md"] += "\nSee [old](old.md).\n"
    notes["old.md"] = note("old", "Faxes go to the attic.")
    root = write_tree(tmp_path / "memory", indexed(notes | UNRELATED))
    [topic] = findings("overlap", root)
    assert len(topic["related"]) == 3
    return root, topic["id"]


def archive(root, path, settling=False):
    workflow = Workflow(Request(str(root), no_sessions=True), may_write=True)
    topics = [f for f in workflow.audit.findings if settling and f.rule == "overlap"]
    preview = workflow.preview(requested(archive_offer(path, topics)))
    assert not [f for f in preview.effect.creates if f.rule == "overlap"]
    assert workflow.confirm(preview) is None


def test_a_settled_topic_is_quiet_until_it_is_undone(tmp_path):
    root, topic = rounding(tmp_path)
    archive(root, "d.md", settling=True)
    assert (findings("overlap", root), report(root)["kept"]) == ([], [])
    workflow = Workflow(Request(str(root), no_sessions=True), may_write=True)
    workflow.confirm(workflow.preview(undone(workflow.history)))
    assert [finding["id"] for finding in findings("overlap", root)] == [topic]


@pytest.mark.parametrize("changed", ["b.md", "new.md"])
@pytest.mark.parametrize("archived", ["old.md", "c.md"])
@pytest.mark.parametrize("is_kept", [True, False])
def test_only_another_hand_brings_a_topic_back(tmp_path, is_kept, archived, changed):
    root, topic = rounding(tmp_path)
    if is_kept:
        memclean("keep", root, "--finding", topic, "--reason", "Each has its use.")
    else:
        archive(root, "d.md", settling=True)
    archive(root, archived)
    assert not findings("overlap", root)
    assert [one["keep"]["reason"] for one in report(root)["kept"]] == [
        "Each has its use."
    ] * is_kept
    write_tree(root, {changed: note("n", "Never round an invoice to whole cents twice.")})
    [topic] = findings("overlap", root)
    assert changed in (topic["path"], *topic["related"])
