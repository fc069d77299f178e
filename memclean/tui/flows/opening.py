"""Open a store, and compare it with a saved report."""

from functools import partial

from memclean.model.errors import Refused
from memclean.model.location import Location
from memclean.model.pace import ask_for_way
from memclean.report.phrases import since_line
from memclean.review.request import Request
from memclean.review.review import Review
from memclean.review.since import Since, since
from memclean.tui.backstage import PAINT_SECONDS
from memclean.tui.desk import Desk
from memclean.tui.dialogs.message import Message
from memclean.tui.views.diff import change_rows
from memclean.tui.views.finding import finding_row
from memclean.tui.views.rows import BLANK, Rows, said, section


async def open_store(desk: Desk, request: Request, at: Location | None = None) -> None:
    """The findings show first; the snapshot follows, and any write waits in line behind it."""

    def audit() -> None:
        early = None if desk.reviews else desk.show_early
        review = Review(request, may_write=True, progress=desk.progress, at=at, show_early=early)
        # A store that was only looked at has nothing to add to the summary.
        desk.reviews = [*(r for r in desk.reviews if r.decisions or r.kept or r.failure), review]

    try:
        await desk.change("Reading the store", audit)
    finally:
        desk.early = None
    ask_for_way(PAINT_SECONDS)
    await desk.change("Taking a snapshot", desk.review.take_snapshot)


async def show_since(desk: Desk) -> None:
    saved = desk.saved
    if saved is None:
        raise Refused("this review did not start from a saved report; see `memclean --report`")
    review = desk.review
    changes = await desk.backstage.review(partial(since, review, saved))
    if changes.gap or changes.changes or changes.resolved or changes.new:
        rows = await desk.backstage.view(partial(_since_rows, changes))
        await desk.ask(Message("Since the saved report", rows, "tall wide"))
    else:
        desk.say(f"Nothing has changed since the saved report (snapshot {changes.snapshot}).")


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
