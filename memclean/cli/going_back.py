"""What `undo` and `restore` share: one previewed group that brings old bytes back."""

from collections.abc import Callable

from msgspec.structs import replace

from memclean.cli.output import confirmed, say, say_json, talking
from memclean.cli.sitting import decide, opened
from memclean.history.history import History
from memclean.model.errors import Blocked
from memclean.model.outcome import Outcome
from memclean.report.as_json import review_json
from memclean.review.preview import Proposal
from memclean.review.request import Request
from memclean.text.shown import shown


def go_back(request: Request, propose: Callable[[History], Proposal], yes: bool, form: str) -> int:
    review = opened(replace(request, sessions=None, no_sessions=True), may_write=True)
    with talking(form):
        say(map(shown, review.notices()))
        if review.location.caution and yes:
            raise Blocked(f"{review.location.caution} Name it as PATH to write there.")
        preview = review.preview(propose(review.history))
        if not decide(review, preview, lambda question: yes or confirmed(question)):
            raise Blocked("Not confirmed, so nothing was changed. Answer y, or give --yes.")
        say(shown(f"Done. Files changed: {', '.join(review.applied_paths)}"))
    if form == "json":
        say_json({**review_json(review), "outcome": Outcome.COMPLETE})
    return 0
