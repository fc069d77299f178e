"""`memclean apply`."""

from collections.abc import Collection

import click

from memclean.audit.groups import offered_groups
from memclean.cli.common import closed, opened, reports_when_blocked
from memclean.cli.options import export_option, format_option, with_request
from memclean.edits.offer import Offer
from memclean.model.errors import Blocked, Refused
from memclean.workflow.proposals import offered
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow


@click.command("apply", short_help="Apply repair groups by their ids.")
@click.option("--confirm", "ids", multiple=True, required=True, metavar="ID", help="One group.")
@export_option
@format_option()
@with_request
@reports_when_blocked
def command(request: Request, ids: tuple[str, ...], export: str | None, form: str) -> int:
    """Apply the groups that `memclean audit` listed, each named by its own --confirm."""
    workflow = opened(request, may_write=True, export=export)
    try:
        _apply_all(workflow, list(dict.fromkeys(ids)))
    except Blocked as error:
        workflow.stop(error)
    return closed(workflow, form, export)


def _apply_all(workflow: Workflow, ids: list[str]) -> None:
    if workflow.location.caution:
        raise Blocked(f"{workflow.location.caution} Name it as PATH to write there.")
    # A mistyped id stops the run before anything is written.
    offers = _offers(workflow, ids)
    workflow.take_snapshot()
    for id in ids:
        offer = offers[id] if offers[id] in workflow.audit.offers else _offers(workflow, [id])[id]
        try:
            if workflow.confirm(workflow.preview(offered(offer))):
                raise Refused("the store changed, and it is no longer on offer")
        except Refused as refusal:
            raise Blocked(f"Group {id} was not applied: {refusal}") from None


def _offers(workflow: Workflow, ids: Collection[str]) -> dict[str, Offer]:
    offers = {}
    for offer, group in offered_groups(workflow.audit):
        if group.id in ids:
            offers[group.id] = offer
        if len(offers) == len(ids):
            return offers
    missing = ", ".join(id for id in ids if id not in offers)
    reason = workflow.audit.why_no_repairs
    raise Blocked(f"Not on offer: {missing}. {reason or '`memclean audit` lists what is.'}")
