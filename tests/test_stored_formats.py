"""Files that version 1 of each format wrote. Every later release must open them unchanged."""

import shutil
from pathlib import Path

import pytest

from memclean.history.history import History
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow
from tests.command import ROTTEN, memclean
from tests.stores import NOW, write_tree

SAMPLES = Path(__file__).parent / "format-1"


@pytest.fixture
def store(tmp_path):
    return write_tree(tmp_path / "memory", ROTTEN)


def reasons(workflow):
    return [(finding.rule, keep.reason) for finding, keep in workflow.audit.kept]


def test_a_saved_report_opens_and_its_findings_keep_their_ids(store):
    opened = memclean(store, "--report", SAMPLES / "report.json", "--format", "json").json
    assert len(opened["findings"]) == 2
    assert (opened["since"]["resolved"], opened["since"]["new"]) == ([], [])


def test_decisions_still_hold(store):
    History(store).prepare()
    shutil.copy(SAMPLES / "decisions.json", History(store).folder)
    workflow = Workflow(Request(str(store), now=NOW), may_write=False)
    assert reasons(workflow) == [("orphan", "A draft.")]
    assert (workflow.store.settings.pins, workflow.remembered.skipped()) == (
        {"bike.md"},
        ["tea.md"],
    )


def test_a_config_file_still_holds(store):
    request = Request(str(store), now=NOW, config=str(SAMPLES / ".memclean.toml"))
    workflow = Workflow(request, may_write=False)
    assert reasons(workflow) == [("dangling-link", "It is generated.")]
    assert (workflow.store.settings.index_lines, workflow.verdict.outcome) == (150, "non-converged")
