"""No repair makes a note look new, on the disk or after the store is committed."""

import os
from datetime import UTC, datetime

import pytest

from memclean.audit.groups import offered_groups
from memclean.demo.bundle import unpack
from memclean.edits.offer import Offer
from memclean.edits.removal import archive_offer
from memclean.model.finding import Severity
from memclean.store.age import age_of, age_of_lines
from memclean.tui.views.topic import day_of
from memclean.workflow.note_list import list_files
from memclean.workflow.proposals import edited, offered, requested, restored, undone
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow
from tests.command import apply, findings, report
from tests.projects import commit, git
from tests.stores import NOW, WRITTEN, indexed, note, write_tree
from tests.transcripts import RULE, Workspace, said
from tests.verifier import merge_offer

NOTES = indexed({"a.md": note("a", "Tea, as in [b](b.md)."), "b.md": note("b", "Green tea.")})


def opened(root, project=None):
    request = Request(str(root), project and str(project), no_sessions=True, now=NOW)
    return Workflow(request, may_write=True)


def confirm(workflow, proposal):
    assert workflow.confirm(workflow.preview(proposal)) is None


def rewording(old, new):
    def plan(draft, _findings):
        draft.write("a.md", draft.document("a.md").source.replace(old, new))

    return requested(Offer("update-path", "Reword", (), plan))


def age(workflow, path="a.md"):
    workflow = opened(workflow.location.root, workflow.location.project)
    return age_of(workflow.store, workflow.store.documents[path])


def time_of(path):
    return path.stat().st_mtime


def commit_all(project, when="2026-09-16T10:00:00Z"):
    git(project, "add", "--all")
    git(project, "commit", "--message", "Clean up", "--date", when)


@pytest.fixture
def workflow(tmp_path):
    return opened(write_tree(tmp_path / "memory", NOTES))


@pytest.fixture
def in_git(tmp_path):
    project = tmp_path / "project"
    commit(project, {f"memory/{path}": text for path, text in NOTES.items()})
    return opened(project / "memory", project)


def test_mending_a_header_does_not_clear_an_overturned_rule(tmp_path):
    space = Workspace(tmp_path / "project")
    write_tree(space.store, {"pnpm.md": RULE.replace("description: About pnpm\n", "")})
    for number in range(1, 6):
        space.write(said(when=number, session=f"talk{number}"), name=f"{number}.jsonl")
    apply("fix-frontmatter", space.store)
    assert time_of(space.store / "pnpm.md") == WRITTEN.timestamp()
    [finding] = findings("feedback-contradicted", space.store)
    assert finding["severity"] == Severity.CRITICAL
    assert report(space.store)["outcome"] != "complete"


@pytest.mark.parametrize(
    ("before", "month"),
    [
        ("Tea, as in [b](b.md).\n", 3),
        (NOTES["a.md"].replace("description: About a\n", ""), 3),
        ("\n" + NOTES["a.md"].replace("type: user", "type: usr"), 3),
        (NOTES["a.md"].replace("(b.md)", "(B.md)"), 3),
        (NOTES["a.md"].replace("Tea", "No tea"), 9),
        (NOTES["a.md"].replace("About a", "About coffee"), 9),
    ],
)
def test_in_a_clone_only_a_commit_that_changed_words_dates_the_note(tmp_path, before, month):
    commit(tmp_path / "project", {"memory/a.md": before})
    write_tree(tmp_path / "project/memory", NOTES)
    commit_all(tmp_path / "project")
    git(tmp_path, "clone", "project", "clone")
    assert age(opened(tmp_path / "clone/memory", tmp_path / "clone")).changed.when.month == month


@pytest.mark.parametrize("layout", ["notes", "schema", "wiki", "state"])
def test_no_offered_repair_advances_the_time_of_a_note(home, layout):
    workflow = opened(unpack(layout, home, NOW))
    files = workflow.store.snapshot.files
    edits = [
        change
        for _, group in offered_groups(workflow.audit)
        for change in group.changes
        if change.before and change.after and not change.path.endswith("log.md")
    ]
    assert edits
    assert all(0 <= change.time - files[change.path].mtime <= 1 for change in edits)


def test_a_rewritten_link_and_its_undo_keep_the_time(workflow):
    root = workflow.location.root
    confirm(workflow, requested(archive_offer("b.md")))
    assert "(b.md)" not in (root / "a.md").read_text()
    assert {time_of(path) for path in root.rglob("*.md*")} == {WRITTEN.timestamp()}
    with (root / "MEMORY.md").open("a") as index:
        index.write("\nA later line.\n")
    os.utime(root / "MEMORY.md", (NOW.timestamp(),) * 2)
    confirm(workflow, undone(workflow.history))
    assert time_of(root / "a.md") == time_of(root / "b.md") == WRITTEN.timestamp()
    assert time_of(root / "MEMORY.md") == NOW.timestamp()


def test_text_that_moves_to_a_new_file_takes_its_time_along(workflow):
    def plan(draft, _findings):
        draft.write("MEMORY.md", "- [More](more.md)\n")
        draft.create("more.md", NOTES["MEMORY.md"].encode())

    confirm(workflow, requested(Offer("fold-index", "Fold", (), plan)))
    assert time_of(workflow.location.root / "more.md") == WRITTEN.timestamp()


def test_a_repair_of_the_same_size_is_seen_by_tools_that_go_by_size_and_time(in_git):
    project = in_git.location.project
    git(project, "config", "core.checkStat", "minimal")
    git(project, "config", "core.trustctime", "false")
    watcher = opened(in_git.location.root, project)
    confirm(in_git, rewording("Tea", "Pea"))
    assert git(project, "status", "--porcelain") == "M memory/a.md"
    assert watcher.refresh() == ["a.md"]
    assert time_of(in_git.location.root / "a.md") == WRITTEN.timestamp() + 1


def test_committing_repairs_their_undo_and_a_prune_leave_the_age(in_git):
    before = age(in_git)
    assert before.changed.when == datetime(2026, 3, 2, 10, tzinfo=UTC)
    for step in (rewording("Tea", "Herb tea"), rewording("as in", "see"), undone(in_git.history)):
        confirm(in_git, step)
        assert age(in_git) == before
        commit_all(in_git.location.project)
        assert age(in_git) == before
    in_git.prune()
    assert age(in_git) == before


def test_a_restored_note_is_not_dated_by_the_commit_of_the_restore(in_git):
    root, project = in_git.location.root, in_git.location.project
    in_git.take_snapshot()
    (root / "a.md").write_text(note("a", "Coffee."))
    commit_all(project, "2026-08-01T10:00:00Z")
    in_git.refresh()
    confirm(in_git, restored(in_git.history, in_git.snapshot_id))
    commit_all(project)
    assert age(in_git).changed.when <= WRITTEN


def test_an_edit_that_was_not_committed_before_the_repair_keeps_its_own_time(in_git):
    root, project = in_git.location.root, in_git.location.project
    write_tree(root, {"a.md": note("a", "Tea, and now coffee.")})
    in_git.refresh()
    confirm(in_git, rewording("Tea", "Herb tea"))
    commit_all(project)
    assert age(in_git).changed.when == WRITTEN


def test_a_merge_keeps_the_age_and_says_that_it_does_not_date_every_line(in_git):
    before = age(in_git)
    text = note("a", "Tea.\nGreen tea.")
    confirm(in_git, requested(merge_offer("a.md", "b.md", text=text)))
    commit_all(in_git.location.project)
    after = age(in_git)
    assert (after.written, after.changed, after.is_merged) == (before.written, before.changed, True)
    assert not age(in_git, "MEMORY.md").is_merged


def test_the_persons_own_edit_makes_a_note_new(in_git):
    confirm(in_git, rewording("Tea", "Herb tea"))
    confirm(in_git, edited(in_git.store.documents["a.md"], note("a", "Coffee.")))
    assert time_of(in_git.location.root / "a.md") > WRITTEN.timestamp() + 1
    commit_all(in_git.location.project)
    assert age(in_git).changed.when == datetime(2026, 9, 16, 10, tzinfo=UTC)


def test_the_day_that_a_repair_writes_into_a_wiki_page_does_not_date_it(tmp_path):
    page = "---\nname: a\ndescription: Why tea?\nocd: 2026-03-01\nlmd: 2026-03-02\n---\nTea.\n"
    workflow = opened(write_tree(tmp_path / "memory", {"wikimem/a.md": page}))
    confirm(workflow, offered(workflow.audit.offers[0]))
    assert "lmd: 2026-09-15" in workflow.store.documents["wikimem/a.md"].text
    assert age(workflow, "wikimem/a.md").changed.when.date().isoformat() == "2026-03-02"


def test_damaged_ages_do_not_stop_an_audit(workflow):
    confirm(workflow, rewording("Tea", "Herb tea"))
    workflow.history.state.ages.write_text("{")
    gaps = opened(workflow.location.root).store.evidence.unavailable
    assert any("ages.json is damaged" in gap.reason for gap in gaps)


@pytest.mark.parametrize(
    ("prepare", "remark"),
    [
        (lambda path: os.link(path, path.parents[1] / "other"), "a.md is a hard link. This breaks"),
        (lambda path: path.chmod(0o444), "a.md is read-only, and is replaced"),
    ],
)
def test_every_preview_says_what_the_diff_cannot_show(workflow, prepare, remark):
    workflow.take_snapshot()
    confirm(workflow, rewording("Tea", "Herb tea"))
    prepare(workflow.location.root / "a.md")
    later = opened(workflow.location.root)
    proposals = (
        rewording("Herb", "Mint"),
        edited(later.store.documents["a.md"], "Coffee.\n"),
        undone(later.history),
        restored(later.history, workflow.snapshot_id),
    )
    for proposal in proposals:
        assert any(remark in line for line in later.preview(proposal).group.remarks)


@pytest.mark.parametrize("place", ["workflow", "in_git"])
def test_lines_that_the_persons_edits_left_alone_keep_their_date(request, place):
    workflow = request.getfixturevalue(place)
    old = age(workflow).changed
    for line in ("Coffee.\n", "Cocoa.\n"):
        document = workflow.store.documents["a.md"]
        confirm(workflow, edited(document, document.source + line))
    confirm(workflow, rewording("Tea", "Herb tea"))
    for store in (workflow.store, opened(workflow.location.root, workflow.location.project).store):
        document = store.documents["a.md"]
        coffee = document.lines.index("Coffee.") + 1
        assert age_of_lines(store, document, [coffee - 1]).changed == old
        assert age_of_lines(store, document, [coffee]).changed.when > WRITTEN
        assert day_of(store, "a.md").startswith(f"{old.when.date()}, 2 lines edited ")
        assert [file.days for file in list_files(store, "cocoa")] == [0]
