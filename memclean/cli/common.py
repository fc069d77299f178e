"""How the commands that hold a review begin and end."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click
from msgspec.structs import replace

from memclean.cli.options import Command
from memclean.cli.output import confirmed, progress_line, say, say_json, talking
from memclean.history.history import History
from memclean.model.errors import Blocked, Outcome, Refused
from memclean.report.as_json import blocked_json, review_json
from memclean.report.as_markdown import literal
from memclean.report.as_text import group_lines, summary_lines
from memclean.report.for_ci import github_lines, sarif
from memclean.report.json_text import dumped
from memclean.report.phrases import effect_line
from memclean.report.saved import destination, export_markdown
from memclean.text.shown import crash_message, shown
from memclean.workflow.preview import Preview, Proposal
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow


def reports_when_blocked(command: Command) -> Command:
    """Make a command print a report in the chosen format even when it cannot start."""

    @wraps(command)
    def reporting(request: Request, **values: Any) -> int:
        try:
            return command(request, **values)
        except (click.ClickException, click.Abort):
            raise
        except Exception as error:
            cause = str(error) if isinstance(error, Blocked | Refused) else crash_message(error)
            say(blocked_report(values["form"], request.path, cause))
            raise Blocked(cause) from None

    return reporting


def opened(request: Request, *, may_write: bool, export: str | None = None) -> Workflow:
    """Read and audit the store, with progress, and check that the export can be written."""
    with progress_line() as progress:
        workflow = Workflow(request, may_write=may_write, progress=progress)
    if export:
        destination(workflow, export)
    return workflow


def closed(workflow: Workflow, form: str, export: str | None) -> int:
    """Export the review and print its summary. Returns the exit status."""
    if export:
        try:
            export_markdown(workflow, export)
        except Blocked as error:
            workflow.stop(error)
    if form == "json":
        say_json(review_json(workflow))
    else:
        say(summary_lines(workflow))
    return workflow.verdict.outcome.exit_status


def decide(workflow: Workflow, preview: Preview, ask: Callable[[str], bool] = confirmed) -> bool:
    """Show a group and apply it if confirmed. A group that changes meanwhile is shown again."""
    current: Preview | None = preview
    while current:
        say(["", *group_lines(current.group), effect_line(current.effect)])
        say(shown(f"  new {f.severity}: {f.path}: {f.message}") for f in current.effect.creates)
        if not ask(f"{current.group.title}?"):
            workflow.decline(current)
            return False
        if current := workflow.confirm(current):
            say("The store changed meanwhile. This is the group as it is now:")
    return True


def go_back(request: Request, propose: Callable[[History], Proposal], yes: bool, form: str) -> int:
    """Preview and apply an undo or a restore. Returns the exit status."""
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


def blocked_report(form: str, path: str | None, diagnostic: str) -> str:
    """The report of a run that could not start.

    Empty for `text`, whose reader has the message on standard error.
    """
    match form:
        case "json":
            return dumped(blocked_json(path, diagnostic))
        case "sarif":
            return dumped(sarif([], [diagnostic]))
        case "github":
            return "\n".join(github_lines([], [diagnostic]))
        case "markdown":
            return f"# Memory review\n\n- Outcome: **blocked**\n- {literal(diagnostic)}"
    return ""
