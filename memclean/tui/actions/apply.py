"""Preview a group, ask, and apply it."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial

from rich.text import Text

from memclean.edits.offer import Offer
from memclean.model.errors import Blocked, Refused
from memclean.report.history import PRUNE_WARNING, left_behind
from memclean.report.phrases import place_of
from memclean.text.wording import counted
from memclean.tui.dialogs.confirm import Batch, Confirm
from memclean.tui.dialogs.questions import Prompt, YesOrNo
from memclean.tui.keys import key_for
from memclean.tui.state import AppState
from memclean.tui.views.group import group_rows
from memclean.tui.views.rows import words
from memclean.tui.widgets.tick_list import Tick
from memclean.tui.workers import in_thread
from memclean.workflow.preview import Preview, Proposal
from memclean.workflow.proposals import offered, restored, undone

NOT_APPLIED = "Nothing was written. Your text is still here."
_CHANGED = "The store changed meanwhile, and nothing was written. This is the group as it is now."


async def decide(
    state: AppState,
    proposal: Proposal,
    batch: Batch | None = None,
    rework: Callable[[], Awaitable[Preview | None]] | None = None,
) -> bool:
    """Show the preview, apply the group if it is confirmed, and return whether it was.

    `rework` lets the person edit the result, and gives the new preview if they do.
    """
    workflow = state.workflow
    state.workflow.check_writable()
    with state.busy("Planning"):
        preview: Preview | None = await state.thread.run(partial(workflow.preview, proposal))
    warnings = workflow.cautions()
    while preview:
        rows = await in_thread(partial(group_rows, preview.group))
        dialog = Confirm(state.thread, preview, rows, warnings, batch, can_edit=bool(rework))
        confirmed = await state.ask(dialog)
        if rework and dialog.wants_edit:
            preview = await rework() or preview
            continue
        if confirmed is None:
            await state.thread.run_to_end(partial(workflow.decline, preview))
            return False
        preview = await state.change("Applying", partial(workflow.confirm, confirmed))
        warnings, batch = [_CHANGED, *workflow.cautions()], None
        if preview is None:
            way_back = "" if confirmed.group.undoes else f" · {key_for('undo')} undoes it"
            state.say(f"✓ {confirmed.group.title}{way_back}")
    return True


async def problem_with(state: AppState, proposal: Proposal) -> str:
    """Preview a person's own work, and return why it was not applied, or nothing if it was."""
    try:
        return "" if await decide(state, proposal) else NOT_APPLIED
    except (Refused, Blocked) as error:
        state.typeahead.forget()
        return f"Refused: {str(error).rstrip('.')}. Your text is still here."


async def take_offer(state: AppState, offer: Offer) -> None:
    answer = ""
    if offer.question:
        clues = [clue.text for finding in offer.findings for clue in finding.evidence]
        question = offer.question + (f" “{clues[0]}”" if clues else "")
        prompt = Prompt(offer.titled(offer.findings), question, str, offer.suggestion)
        answer = await state.ask(prompt) or ""
        if not answer:
            return
    workflow = state.workflow

    def without(unticked: Collection[str]) -> Preview:
        return workflow.preview(offered(offer, unticked, answer))

    ticks = [
        Tick(f.id, Text.assemble(words(place_of(f), "path"), " ", words(f.message)))
        for f in offer.findings
    ]
    batch = Batch(ticks, without) if offer.is_batch and len(ticks) > 1 else None
    await decide(state, offered(offer, (), answer), batch)


async def undo(state: AppState) -> None:
    await state.look_for_changes()
    await decide(state, undone(state.workflow.history))


async def restore(state: AppState, snapshot_id: str) -> None:
    await state.look_for_changes()
    await decide(state, restored(state.workflow.history, snapshot_id))


async def prune(state: AppState, why: str = "") -> None:
    workflow = state.workflow
    if workflow.failure:
        raise Refused("a group failed, so the snapshots may be needed; prune in a later run")
    question = (
        f"{why}Drop all of this store's snapshots for good, and take a new one? {PRUNE_WARNING}"
    )
    if not await state.ask(YesOrNo("Prune", question)):
        return
    # These come first, for the snapshots that tell them as this store's are about to go.
    for former in await state.thread.run(workflow.history.former):
        if await state.ask(YesOrNo("Another history", f"{left_behind(former)} Erase it too?")):
            await state.change("Pruning", partial(former.prune, 0))
    dropped = await state.change("Pruning", workflow.prune)
    state.say(f"Dropped {counted(dropped, 'snapshot')}.")
