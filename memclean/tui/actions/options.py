"""Change the options of the audit, and export the review."""

from functools import partial

from msgspec.structs import replace

from memclean.language.dates.timestamps import parse_duration
from memclean.model.errors import Refused
from memclean.report.phrases import homely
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


async def set_threshold(state: AppState) -> None:
    workflow = state.workflow
    question = "From which age does a temp file count as abandoned? For example 30m, 12h or 2d."
    if seconds := await state.ask(Prompt("Age threshold", question, parse_duration)):
        request = replace(workflow.request, older_than=seconds)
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
        state.say(f"✓ Exported to {homely(file)}")
