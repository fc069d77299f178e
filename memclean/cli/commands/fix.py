"""`memclean fix`."""

import sys

import click

from memclean.cli.common import closed, decide, opened, reports_when_blocked
from memclean.cli.options import export_option, format_option, with_request
from memclean.cli.output import answer_to, confirmed, say, talking
from memclean.edits.offer import Offer
from memclean.model.errors import Blocked, Refused
from memclean.report.as_text import finding_lines, heading_lines
from memclean.report.phrases import place_of, tally
from memclean.text.shown import shown
from memclean.workflow.proposals import offered
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow


@click.command("fix", short_help="Review line by line, for pipes and screen readers.")
@click.option("--pick", is_flag=True, help="Ask about each item of a batch first.")
@export_option
@format_option()
@with_request
@reports_when_blocked
def command(request: Request, pick: bool, export: str | None, form: str) -> int:
    """Show each repair group and ask. Only `y` or `yes` confirms."""
    workflow = opened(request, may_write=True, export=export)
    workflow.take_snapshot()
    with talking(form):
        say([*heading_lines(workflow), tally(workflow.audit.findings)])
        try:
            _ask_about_all(workflow, pick)
        except Blocked as error:
            workflow.stop(error)
        except KeyboardInterrupt:
            say("\nStopped.")
        click.echo()
    return closed(workflow, form, export)


def _ask_about_all(workflow: Workflow, pick: bool) -> None:
    asked: set[tuple[str, ...]] = set()
    while not workflow.failure:
        waiting = [offer for offer in workflow.audit.offers if not _subjects(offer) <= asked]
        audit = workflow.audit
        for offer in sorted(waiting, key=_urgency):
            asked |= _subjects(offer)
            try:
                _ask_about(workflow, offer, pick)
            except Refused as refusal:
                say(shown(f"“{offer.titled(offer.findings)}” cannot be made: {refusal}"))
            if workflow.audit is not audit:
                break
        else:
            return


def _ask_about(workflow: Workflow, offer: Offer, pick: bool) -> None:
    say(["", *(line for finding in offer.findings for line in finding_lines(finding))])
    answer = answer_to(f"{offer.question} (empty to skip)") if offer.question else ""
    if offer.question and not answer:
        return
    items = offer.findings if pick and offer.is_batch and len(offer.findings) > 1 else ()
    unticked = {f.id for f in items if not confirmed(f"Include {place_of(f)}: {f.message}")}
    if decide(workflow, workflow.preview(offered(offer, unticked, answer))):
        say("Applied.")


def _subjects(offer: Offer) -> set[tuple[str, ...]]:
    """What a question about this offer covers, so that a re-audit never asks it twice."""
    title = offer.title if isinstance(offer.title, str) and offer.findings else ""
    ids = [finding.id for finding in offer.findings] or [""]
    return {(offer.mechanism, offer.choice, title, id) for id in ids}


def _urgency(offer: Offer) -> int:
    return min((finding.severity.rank for finding in offer.findings), default=sys.maxsize)
