"""Change the options of the audit, and export the review."""

from functools import partial

from msgspec.structs import replace

from memclean.layouts.catalogue import LAYOUTS
from memclean.model.errors import Refused
from memclean.report.phrases import with_tilde
from memclean.report.saved import destination, export_markdown
from memclean.tui.dialogs.questions import Prompt, YesOrNo
from memclean.tui.state import AppState


async def waive_sessions(state: AppState) -> None:
    workflow = state.workflow
    if workflow.request.no_sessions or workflow.store.evidence.sessions:
        raise Refused("no transcripts are being waited for")
    request = replace(workflow.request, sessions=None, no_sessions=True)
    await state.change("Auditing", partial(workflow.reconsider, request))
    state.say("Going on without transcripts: feedback notes stay unchecked.", "warning")


async def set_layout_options(state: AppState) -> None:
    """Ask for the values of the layout's own options, and audit again with them."""
    workflow = state.workflow
    options = LAYOUTS[workflow.layout.name].options
    askable = [(option, option.parse) for option in options if option.parse]
    if not askable:
        raise Refused(f"the {workflow.layout.name} layout has no option to set here")
    for option, parse in askable:
        if value := await state.ask(Prompt(option.title, option.question, parse)):
            given = {**workflow.request.options, option.name: value}
            request = replace(workflow.request, options=given)
            await state.change("Auditing", partial(workflow.reconsider, request))


async def export(state: AppState) -> None:
    workflow = state.workflow
    usual = f"memclean-review-{workflow.store.now.date()}.md"
    name = await state.ask(Prompt("Export", "Write the review as Markdown to:", str, usual))
    if not name:
        return
    exists = destination(workflow, name).exists()
    if not exists or await state.ask(YesOrNo("Export", f"{name} is there already. Replace it?")):
        file = await state.thread.run(lambda: export_markdown(workflow, name))
        state.say(f"✓ Exported to {with_tilde(file)}")
