"""Open a store, and compare it with a saved report."""

from functools import partial

from memclean.model.errors import Refused
from memclean.model.machine import Location
from memclean.report.phrases import since_line
from memclean.tui.dialogs.message import Message
from memclean.tui.state import AppState
from memclean.tui.views.diff import change_rows
from memclean.tui.views.finding import finding_row
from memclean.tui.views.rows import BLANK, Rows, said, section
from memclean.tui.workers import in_thread
from memclean.workflow.request import Request
from memclean.workflow.since import Since, since
from memclean.workflow.workflow import Workflow


async def open_store(state: AppState, request: Request, at: Location | None = None) -> None:
    """Audit a store, show its findings, and then take the snapshot that any write waits for."""

    def audit() -> None:
        workflow = Workflow(request, may_write=True, progress=state.progress, at=at)
        # A store that was only looked at has nothing to add to the summary.
        state.workflows = [
            *(r for r in state.workflows if r.decisions or r.kept or r.failure),
            workflow,
        ]

    await state.change("Reading the store", audit)
    await state.change("Taking a snapshot", state.workflow.take_snapshot)


async def show_changes(state: AppState) -> None:
    """Turn to what others did since the last review, if they did anything."""
    unseen = await state.thread.run(lambda: state.workflow.unseen)
    if unseen and unseen.known:
        # Keys that were typed ahead were meant for the findings.
        state.typeahead.forget()
        await state.app.run_action("open_tab('changes')")


async def show_since(state: AppState) -> None:
    saved = state.saved
    if saved is None:
        raise Refused("this review did not start from a saved report; see `memclean --report`")
    workflow = state.workflow
    changes = await state.thread.run(partial(since, workflow, saved))
    if changes.gap or changes.changes or changes.resolved or changes.new:
        rows = await in_thread(partial(_since_rows, changes))
        await state.ask(Message("Since the saved report", rows, "tall wide"))
    else:
        state.say(f"Nothing has changed since the saved report (snapshot {changes.snapshot}).")


def _since_rows(changes: Since) -> Rows:
    rows: Rows = [said(since_line(changes), "bold")]
    rows.append(
        said(
            changes.gap or "Repairs are planned from the store as it is now.",
            "warning" if changes.gap else "quiet",
        )
    )
    if changes.new:
        rows += [*section("New findings"), *(partial(finding_row, f) for f in changes.new)]
    if changes.resolved:
        gone = (partial(said, f"{f.path}  {f.message}", "quiet", "✓ ") for f in changes.resolved)
        rows += [*section("Findings that are gone"), *gone]
    return [*rows, BLANK, *change_rows(changes.changes)]
