"""Archive or keep the marked notes, as one decision with ticks."""

from collections.abc import Collection, Sequence
from functools import partial

from memclean.model.errors import Refused
from memclean.text.wording import counted, named_or_counted
from memclean.tui.actions.apply import decide
from memclean.tui.dialogs.confirm import Batch
from memclean.tui.dialogs.questions import SomeOf
from memclean.tui.keys import key_for
from memclean.tui.state import AppState
from memclean.tui.views.note_list import listed_text
from memclean.tui.widgets.tick_list import Tick
from memclean.workflow.keeping import KeepOptions
from memclean.workflow.note_list import Listed, archived
from memclean.workflow.note_queue import MARKED, keep_notes
from memclean.workflow.preview import Preview


async def archive(state: AppState, files: Sequence[Listed]) -> bool:
    workflow, notes = state.workflow, [file.note for file in files]

    def without(unticked: Collection[str]) -> Preview:
        return workflow.preview(archived(notes, unticked))

    return await decide(state, archived(notes), Batch(_ticks(files), without))


async def keep(state: AppState, files: Sequence[Listed]) -> set[str]:
    """Return the ids of the decisions, by which they can be taken back."""
    remark = "They leave the review queue until their text changes. No file is written."
    title = f"Keep {counted(len(files), 'note')}"
    paths = await state.ask(SomeOf(title, remark, _ticks(files), "keep"))
    if paths is None:
        return set()
    if not paths:
        raise Refused("nothing is ticked")
    work = partial(keep_notes, state.workflow, paths, KeepOptions(), rule=MARKED)
    ids = await state.change("Remembering", work)
    state.say(f"✓ Kept {named_or_counted(paths, 'note')} · {key_for('back')} takes it back")
    return ids


def _ticks(files: Sequence[Listed]) -> list[Tick]:
    return [Tick(file.note.path, listed_text(file)) for file in files]
