"""`memclean apply`."""

from collections.abc import Collection

import click

from memclean.audit.groups import offered_groups
from memclean.cli.options import export_option, format_option, with_request
from memclean.cli.sitting import closed, opened, reports_when_blocked
from memclean.model.errors import Blocked, Refused
from memclean.repairs.offer import Offer
from memclean.review.proposals import offered
from memclean.review.request import Request
from memclean.review.review import Review


@click.command("apply", short_help="Apply repair groups by their ids.")
@click.option("--confirm", "ids", multiple=True, required=True, metavar="ID", help="One group.")
@export_option
@format_option()
@with_request
@reports_when_blocked
def command(request: Request, ids: tuple[str, ...], export: str | None, form: str) -> int:
    """Apply the groups that `memclean audit` listed, each named by its own --confirm."""
    review = opened(request, may_write=True, export=export)
    try:
        _apply_all(review, list(dict.fromkeys(ids)))
    except Blocked as error:
        review.stop(error)
    return closed(review, form, export)


def _apply_all(review: Review, ids: list[str]) -> None:
    if review.location.caution:
        raise Blocked(f"{review.location.caution} Name it as PATH to write there.")
    # A mistyped id stops the run before anything is written.
    offers = _offers(review, ids)
    review.take_snapshot()
    for id in ids:
        offer = offers[id] if offers[id] in review.audit.offers else _offers(review, [id])[id]
        try:
            if review.confirm(review.preview(offered(offer))):
                raise Refused("the store changed, and it is no longer on offer")
        except Refused as refusal:
            raise Blocked(f"Group {id} was not applied: {refusal}") from None


def _offers(review: Review, ids: Collection[str]) -> dict[str, Offer]:
    offers = {}
    for offer, group in offered_groups(review.audit):
        if group.id in ids:
            offers[group.id] = offer
        if len(offers) == len(ids):
            return offers
    missing = ", ".join(id for id in ids if id not in offers)
    reason = review.audit.why_no_repairs
    raise Blocked(f"Not on offer: {missing}. {reason or '`memclean audit` lists what is.'}")
