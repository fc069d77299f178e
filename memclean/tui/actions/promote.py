"""Copy a note's rule, open the person's editor, and offer the archive once the rule is there."""

from functools import partial
from pathlib import Path

from memclean.store.document import Document
from memclean.system.native import copy_text
from memclean.tui.actions.apply import decide
from memclean.tui.actions.instructions import open_editor
from memclean.tui.dialogs.promote import Promote
from memclean.tui.dialogs.questions import Prompt
from memclean.tui.keys import key_for
from memclean.tui.state import AppState
from memclean.tui.workers import in_thread
from memclean.workflow.promotion import Promotion, promotion_to, promotions_of


async def promote(state: AppState, note: Document) -> bool:
    """Return whether the note was archived."""
    promotion = state.promotions.get(note)
    if promotion is None or not await in_thread(promotion.arrival):
        promotion = await _choose(state, note)
        if promotion is None:
            return False
    state.promotions[note] = promotion
    if not await in_thread(promotion.arrival):
        state.app.copy_to_clipboard(promotion.text)
        copy_text(promotion.text)
        problem = open_editor(state, promotion.file)
        if not await in_thread(promotion.arrival):
            state.awaited.add(promotion)
            waiting = f"Copied. Paste it into {promotion.name}; memclean looks for it there."
            state.say(f"{problem}{waiting}", "warning")
            return False
    await _audit_again(state, promotion)
    return await decide(state, promotion.archive())


async def look_for_arrivals(state: AppState) -> None:
    """An editor with its own window returns at once, so the rule may arrive at any time."""
    for promotion in list(state.awaited):
        if promotion.note not in state.workflow.store.memories:
            state.awaited.discard(promotion)
        elif await in_thread(promotion.arrival):
            await _audit_again(state, promotion)
            path, key = promotion.note.path, key_for("promote")
            state.say(f"✓ {promotion.name} has the rule · {key} on {path} offers its archive")


async def _choose(state: AppState, note: Document) -> Promotion | None:
    workflow = state.workflow
    usual = await in_thread(partial(promotions_of, workflow, note))
    arrived = await in_thread(lambda: [promotion for promotion in usual if promotion.arrival()])
    chosen = await state.ask(Promote(usual, arrived))
    if chosen is None or chosen < len(usual):
        return None if chosen is None else usual[chosen]
    name = await state.ask(Prompt("Promote", "To which file, from the project's folder?", str))
    return promotion_to(workflow, note, Path(name)) if name else None


async def _audit_again(state: AppState, promotion: Promotion) -> None:
    """The instructions are evidence, and have changed."""
    state.awaited.discard(promotion)
    await state.change("Auditing", partial(state.workflow.reconsider, state.workflow.request))
