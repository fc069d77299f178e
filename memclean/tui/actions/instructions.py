"""Hand an instruction file to the person's own editor: memclean never writes there."""

from collections.abc import Sequence
from os.path import normpath
from pathlib import Path

from textual.app import SuspendNotSupported

from memclean.model.errors import Refused
from memclean.model.finding import Clue
from memclean.system.editor import run_editor
from memclean.tui.dialogs.questions import YesOrNo
from memclean.tui.keys import key_for
from memclean.tui.state import AppState


async def offer_editor(state: AppState, sides: Sequence[Clue]) -> None:
    """Show the lines that must change, and open each of their files after a yes."""
    by_file: dict[Path, list[Clue]] = {}
    for side in sides:
        by_file.setdefault(_file_of(state, side), []).append(side)
    for file, some in by_file.items():
        lines = " ".join(f"{side.source}: “{side.text}”" for side in some)
        question = f"Only you can change {lines} Open the file in your editor?"
        if await state.ask(YesOrNo("Outside the store", question)):
            await edit_instructions(state, file)


async def edit_side(state: AppState, side: Clue) -> None:
    await edit_instructions(state, _file_of(state, side))


async def edit_instructions(state: AppState, file: Path) -> None:
    problem = open_editor(state, file)
    if await state.look_beyond_the_store():
        state.say(f"{problem}{file.name} changed. Audited again.")
    else:
        again = f"{key_for('reread')} reads it again"
        state.say(f"{problem}{file.name} is unchanged so far · {again}", "warning")


def _file_of(state: AppState, side: Clue) -> Path:
    project = state.workflow.store.evidence.project
    name = side.source.rpartition(":")[0]
    for file in (*project.instructions, *project.on_demand) if project else ():
        if file.path and name in (file.name, file.qualified_name):
            return Path(normpath(state.workflow.location.root / file.path))
    raise Refused(f"{side.source} must change, and memclean writes only in the store")


def open_editor(state: AppState, file: Path) -> str:
    """Open the person's editor on a file. Return what went wrong, if anything did."""
    state.typeahead.forget()
    try:
        with state.app.suspend():
            try:
                run_editor(file, state.editor_environment)
            except Refused as error:
                # An exception that left this block would leave the app suspended.
                return f"{error}. "
    except SuspendNotSupported:
        return "This terminal cannot run an editor. "
    return ""
