"""`memclean [PATH]`."""

import gc
import os
from collections.abc import Mapping

import click
from msgspec.structs import replace

from memclean.cli.common import closed, opened, reports_when_blocked
from memclean.cli.options import ANY_PATH, export_option, format_option, with_request
from memclean.cli.output import has_terminal, say, say_json
from memclean.layouts.catalogue import LAYOUTS
from memclean.model.errors import Blocked
from memclean.report.as_json import audit_json, since_json
from memclean.report.as_text import audit_lines, since_lines
from memclean.report.saved import export_markdown, read_saved
from memclean.workflow.request import Request
from memclean.workflow.since import SavedReport, since


@click.command("open", short_help="Review a store in the terminal app. The default.")
@click.option("--report", type=ANY_PATH, metavar="FILE", help="Start from a saved report.")
@export_option
@format_option()
@with_request
@reports_when_blocked
def command(request: Request, report: str | None, export: str | None, form: str) -> int:
    """Snapshot and audit a store, and review it in the terminal app.

    Without a terminal, print the audit.
    """
    saved = read_saved(report) if report else None
    return open_app(_resumed(request, saved) if saved else request, form, saved, export)


def open_app(
    request: Request,
    form: str = "text",
    saved: SavedReport | None = None,
    export: str | None = None,
    editor_environment: Mapping[str, str] | None = None,
) -> int:
    """Run the app, or print the audit without a terminal. Returns the exit status."""
    if not has_terminal():
        return _print_audit(request, form, saved, export)
    from memclean.tui.app import Memclean

    # Unlike an audit, the app keeps making garbage.
    gc.set_threshold(100_000)
    workflows = Memclean(request, saved, editor_environment).run_until_quit()
    statuses = [
        closed(workflow, form, export if workflow is workflows[-1] else None)
        for workflow in workflows
    ]
    return max(statuses, default=0)


def _print_audit(request: Request, form: str, saved: SavedReport | None, export: str | None) -> int:
    workflow = opened(request, may_write=False)
    changes = since(workflow, saved) if saved else None
    if export:
        export_markdown(workflow, export)
    if form == "json":
        say_json({**audit_json(workflow), **({"since": since_json(changes)} if changes else {})})
    else:
        say([*(since_lines(changes) if changes else ()), *audit_lines(workflow)])
    return workflow.verdict.outcome.exit_status


def _resumed(request: Request, saved: SavedReport) -> Request:
    """The saved audit's options, unless others are given now."""
    if saved.layout and saved.layout not in LAYOUTS:
        raise Blocked(f"The report is of a layout, {saved.layout}, that this memclean lacks.")
    if request.path is None and not os.path.isdir(saved.store):
        raise Blocked(f"The report's store, {saved.store}, is gone. If it moved, give its PATH.")
    if request.sessions is None and not request.no_sessions:
        request = replace(request, sessions=saved.sessions, no_sessions=saved.no_sessions)
    project = saved.project if saved.project and os.path.isdir(saved.project) else None
    return replace(
        request,
        path=request.path or saved.store,
        layout=request.layout or saved.layout,
        project=request.project or project,
    )
