"""`memclean audit`."""

from collections.abc import Iterable, Sequence

import click
from msgspec.structs import replace

from memclean.cli.common import opened, reports_when_blocked
from memclean.cli.options import ANY_PATH, format_option, with_request
from memclean.cli.output import complain, progress_line, say, say_json
from memclean.report.all_stores import NO_STORES, repeated_json, repeated_lines, repeated_message
from memclean.report.as_json import SCHEMA, audit_json, blocked_json
from memclean.report.as_markdown import literal, markdown_lines
from memclean.report.as_text import audit_lines
from memclean.report.for_ci import github_lines, sarif
from memclean.report.json_text import dumped
from memclean.report.saved import destination, read_baseline, save
from memclean.text.shown import shown
from memclean.workflow.all_stores import audit_all_stores
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow


@click.command("audit", short_help="Print the findings. Changes nothing.")
@format_option("markdown", "sarif", "github")
@click.option("--diffs", is_flag=True, help="Show every repair with its diff, and all evidence.")
@click.option("--save", "file", type=ANY_PATH, metavar="FILE", help="Snapshot, and save as JSON.")
@click.option(
    "--baseline", "saved", type=ANY_PATH, metavar="FILE", help="Count only what a report lacks."
)
@click.option("--all", "every_store", is_flag=True, help="Every store on this machine.")
@with_request
@reports_when_blocked
def command(
    request: Request,
    form: str,
    diffs: bool,
    file: str | None,
    saved: str | None,
    every_store: bool,
) -> int:
    """Print a store's findings, and the repairs on offer."""
    if every_store:
        if any((request.path, request.project, request.layout, request.adopt_from, file, saved)):
            raise click.UsageError(
                "--all takes no PATH, --project, --layout, --adopt-from, --save or --baseline."
            )
        return _audit_all(request, form, diffs)
    if saved is not None:
        request = replace(request, baseline=read_baseline(saved))
    workflow = opened(request, may_write=False)
    if file:
        destination(workflow, file)
        workflow.take_snapshot(for_report=True)
    report = audit_json(workflow) if file or form == "json" else {}
    if file:
        save(workflow, file, dumped(report) + "\n")
    if form == "json":
        say_json(report)
    else:
        say(_lines([workflow], [], form, diffs))
    return workflow.verdict.outcome.exit_status


def _audit_all(request: Request, form: str, diffs: bool) -> int:
    with progress_line() as progress:
        overview = audit_all_stores(request, progress)
    for fault in overview.bad_settings:
        complain(fault)
    if form == "json":
        reports = [
            audit_json(m.workflow)
            if m.workflow
            else blocked_json(str(m.location.root), m.problem or "")
            for m in overview.stores
        ]
        repeated = [repeated_json(one) for one in overview.repeated]
        whole = {"schema": SCHEMA, "reports": reports, "repeated": repeated}
        say_json({**whole, "outcome": overview.outcome})
        return overview.outcome.exit_status
    workflows = [audited.workflow for audited in overview.stores if audited.workflow]
    problems = [f"{m.location.root}: {m.problem}" for m in overview.stores if m.problem]
    say(_lines(workflows, problems, form, diffs))
    if form == "text":
        say(repeated_lines(overview) if overview.stores else NO_STORES)
    elif form == "markdown":
        say(f"\n{literal(repeated_message(one))}" for one in overview.repeated)
    return overview.outcome.exit_status


def _lines(
    workflows: Sequence[Workflow], problems: Sequence[str], form: str, diffs: bool
) -> Iterable[str]:
    if form in ("sarif", "github"):
        blocked = [
            *problems,
            *filter(None, (workflow.verdict.diagnostic for workflow in workflows)),
        ]
        return (
            [dumped(sarif(workflows, blocked))]
            if form == "sarif"
            else github_lines(workflows, blocked)
        )
    as_markdown = form == "markdown"
    pages = [markdown_lines(r) if as_markdown else audit_lines(r, diffs) for r in workflows]
    blocked = [(literal if as_markdown else shown)(f"Blocked: {problem}") for problem in problems]
    return ["\n\n".join([*blocked, *map("\n".join, pages)])]
