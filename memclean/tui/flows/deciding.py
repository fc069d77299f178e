"""Preview a group, ask, and apply it."""

from collections.abc import Collection
from functools import partial

from memclean.model.errors import Refused
from memclean.repairs.offer import Offer
from memclean.report.history import PRUNE_WARNING
from memclean.review.preview import Preview, Proposal
from memclean.review.proposals import offered, restored, undone
from memclean.text.wording import counted, listed
from memclean.tui.desk import Desk
from memclean.tui.dialogs.confirm import Batch, Confirm
from memclean.tui.dialogs.questions import Prompt, YesOrNo
from memclean.tui.views.group import group_rows

_CHANGED = "The store changed meanwhile, and nothing was written. This is the group as it is now."


async def decide(desk: Desk, proposal: Proposal, batch: Batch | None = None) -> bool:
    """Whether the group was applied."""
    review = desk.review
    desk.review.check_writable()
    with desk.busy("Planning"):
        preview: Preview | None = await desk.backstage.review(partial(review.preview, proposal))
    warnings = review.cautions()
    while preview:
        rows = await desk.backstage.view(partial(group_rows, preview.group))
        confirmed = await desk.ask(Confirm(desk.backstage, preview, rows, warnings, batch))
        if confirmed is None:
            await desk.backstage.finish(partial(review.decline, preview))
            return False
        preview = await desk.change("Applying", partial(review.confirm, confirmed))
        warnings, batch = [_CHANGED, *review.cautions()], None
        if preview is None:
            desk.say(
                f"✓ {confirmed.group.title}" + ("" if confirmed.group.undoes else " · u undoes it")
            )
    return True


async def take_offer(desk: Desk, offer: Offer) -> None:
    answer = ""
    if offer.question:
        clues = [clue.text for finding in offer.findings for clue in finding.evidence]
        question = offer.question + (f" “{clues[0]}”" if clues else "")
        prompt = Prompt(offer.titled(offer.findings), question, str, offer.suggestion)
        answer = await desk.ask(prompt) or ""
        if not answer:
            return
    review = desk.review

    def without(unticked: Collection[str]) -> Preview:
        return review.preview(offered(offer, unticked, answer))

    batch = Batch(offer.findings, without) if offer.is_batch and len(offer.findings) > 1 else None
    await decide(desk, offered(offer, (), answer), batch)


async def undo(desk: Desk) -> None:
    await desk.look_for_changes()
    await decide(desk, undone(desk.review.history))


async def restore(desk: Desk, snapshot_id: str) -> None:
    await desk.look_for_changes()
    await decide(desk, restored(desk.review.history, snapshot_id))


async def prune(desk: Desk, why: str = "") -> None:
    review = desk.review
    if review.failure:
        raise Refused("a group failed, so the snapshots may be needed; prune in a later run")
    if former := [str(one.root) for one in await desk.backstage.review(review.history.former)]:
        why += (
            f"This store was at {listed(former)}, and its snapshots from there go too; "
            "`memclean history --carry-over` would keep them. "
        )
    question = (
        f"{why}Drop all of this store's snapshots for good, and take a new one? {PRUNE_WARNING}"
    )
    if await desk.ask(YesOrNo("Prune", question)):
        dropped = await desk.change("Pruning", review.prune)
        desk.say(f"Dropped {counted(dropped, 'snapshot')}.")
