"""Reword the index's long or cut-off hooks, and apply them as one group."""

from memclean.edits.index.hook_lines import cut_lines, is_rewritable, long_lines
from memclean.model.errors import Refused
from memclean.store.entries import Entry
from memclean.tui.actions.apply import problem_with
from memclean.tui.dialogs.shorten import CUT_HOOK, LONG_HOOK, Shorten
from memclean.tui.state import AppState
from memclean.workflow.proposals import reworded


async def shorten(state: AppState, first_line: int = 0) -> None:
    """Start with the entry on that line if it is long, and go on with the longest."""
    state.workflow.check_writable()
    store = state.workflow.store
    entries = sorted(filter(is_rewritable, long_lines(store)), key=lambda e: e.line != first_line)
    if not entries:
        raise Refused("no line of the index is long")
    await _reword(state, LONG_HOOK, entries)


async def complete(state: AppState) -> None:
    """Go through the hooks that are cut off."""
    state.workflow.check_writable()
    entries = list(filter(is_rewritable, cut_lines(state.workflow.store)))
    if not entries:
        raise Refused("each of these lines holds a masked secret; remove that first")
    await _reword(state, CUT_HOOK, entries)


async def _reword(state: AppState, what: str, entries: list[Entry]) -> None:
    store = state.workflow.store
    lines: dict[Entry, str] | None = {}
    remark = ""
    while lines := await state.ask(Shorten(store, what, entries, lines or {}, remark)):
        if not (remark := await problem_with(state, reworded(lines))):
            return
    state.say("Nothing changed.", "quiet")
