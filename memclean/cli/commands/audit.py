"""`memclean audit`."""

from collections.abc import Iterable, Sequence

import click

from memclean.cli.options import ANY_PATH, format_option, with_request
from memclean.cli.output import progress_line, say, say_json
from memclean.cli.sitting import opened, reports_when_blocked
from memclean.report.as_json import SCHEMA, audit_json, blocked_json
from memclean.report.as_markdown import literal, markdown_lines
from memclean.report.as_text import audit_lines
from memclean.report.fleet import NO_STORES, repeated_json, repeated_lines, repeated_message
from memclean.report.for_ci import github_lines, sarif
from memclean.report.json_text import dumped, json_chunks
from memclean.report.saved import destination, save
from memclean.review.fleet import survey
from memclean.review.request import Request
from memclean.review.review import Review
from memclean.text.shown import shown


@click.command("audit", short_help="Print the findings. Changes nothing.")
@format_option("markdown", "sarif", "github")
@click.option("--diffs", is_flag=True, help="Show every repair with its diff, and all evidence.")
@click.option("--save", "file", type=ANY_PATH, metavar="FILE", help="Snapshot, and save as JSON.")
@click.option("--all", "every_store", is_flag=True, help="Every store on this machine.")
@with_request
@reports_when_blocked
def command(request: Request, form: str, diffs: bool, file: str | None, every_store: bool) -> int:
    """Print a store's findings, and the repairs on offer."""
    if every_store:
        if request.path or request.project or request.layout or request.adopt_from or file:
            raise click.UsageError(
                "--all takes no PATH, --project, --layout, --adopt-from or --save."
            )
        return _audit_all(request, form, diffs)
    review = opened(request, may_write=False)
    if file:
        destination(review, file)
        review.take_snapshot()
    report = audit_json(review) if file or form == "json" else {}
    if file:
        save(review, file, json_chunks(report))
    if form == "json":
        say_json(report)
    else:
        say(_lines([review], [], form, diffs))
    return review.verdict.outcome.exit_status


def _audit_all(request: Request, form: str, diffs: bool) -> int:
    with progress_line() as progress:
        fleet = survey(request, progress)
    if form == "json":
        reports = [
            audit_json(m.review)
            if m.review
            else blocked_json(str(m.location.root), m.problem or "")
            for m in fleet.members
        ]
        repeated = [repeated_json(one) for one in fleet.repeated]
        whole = {"schema": SCHEMA, "reports": reports, "repeated": repeated}
        say_json({**whole, "outcome": fleet.outcome})
        return fleet.outcome.exit_status
    reviews = [member.review for member in fleet.members if member.review]
    problems = [f"{m.location.root}: {m.problem}" for m in fleet.members if m.problem]
    say(_lines(reviews, problems, form, diffs))
    if form == "text":
        say(repeated_lines(fleet) if fleet.members else NO_STORES)
    elif form == "markdown":
        say(f"\n{literal(repeated_message(one))}" for one in fleet.repeated)
    return fleet.outcome.exit_status


def _lines(
    reviews: Sequence[Review], problems: Sequence[str], form: str, diffs: bool
) -> Iterable[str]:
    if form in ("sarif", "github"):
        blocked = [*problems, *filter(None, (review.verdict.diagnostic for review in reviews))]
        return (
            [dumped(sarif(reviews, blocked))] if form == "sarif" else github_lines(reviews, blocked)
        )
    as_markdown = form == "markdown"
    pages = [markdown_lines(r) if as_markdown else audit_lines(r, diffs) for r in reviews]
    blocked = [(literal if as_markdown else shown)(f"Blocked: {problem}") for problem in problems]
    return ["\n\n".join([*blocked, *map("\n".join, pages)])]
