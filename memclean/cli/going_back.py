"""What `undo` and `restore` share: one previewed group that brings old bytes back."""

from collections.abc import Callable

from msgspec.structs import replace

from memclean.cli.common import decide, opened
from memclean.cli.output import confirmed, say, say_json, talking
from memclean.history.history import History
from memclean.model.errors import Blocked
from memclean.model.outcome import Outcome
from memclean.report.as_json import review_json
from memclean.text.shown import shown
from memclean.workflow.preview import Proposal
from memclean.workflow.request import Request


def go_back(request: Request, propose: Callable[[History], Proposal], yes: bool, form: str) -> int:
    workflow = opened(replace(request, sessions=None, no_sessions=True), may_write=True)
    with talking(form):
        say(map(shown, workflow.notices()))
        if workflow.location.caution and yes:
            raise Blocked(f"{workflow.location.caution} Name it as PATH to write there.")
        preview = workflow.preview(propose(workflow.history))
        if not decide(workflow, preview, lambda question: yes or confirmed(question)):
            raise Blocked("Not confirmed, so nothing was changed. Answer y, or give --yes.")
        say(shown(f"Done. Files changed: {', '.join(workflow.applied_paths)}"))
    if form == "json":
        say_json({**review_json(workflow), "outcome": Outcome.COMPLETE})
    return 0
