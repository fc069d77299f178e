"""Ask for a second opinion in the background, and edit its drafts."""

import asyncio
import time
from functools import partial
from threading import Event

from memclean.advisor.drafts import advised_offer
from memclean.advisor.findings import opinion_behind
from memclean.advisor.parts import Part
from memclean.advisor.subject import Subject, Task
from memclean.advisor.texts import store_texts
from memclean.model.errors import Blocked, Refused
from memclean.model.finding import Finding
from memclean.sources.advisors import Advisor, advisor_named, installed_advisors
from memclean.store.draft import Draft
from memclean.text.wording import counted, listed
from memclean.tui.actions.apply import problem_with
from memclean.tui.actions.edit import check_editable, edit_outside
from memclean.tui.dialogs.consent import Consent
from memclean.tui.dialogs.editor import Editor
from memclean.tui.dialogs.message import Message
from memclean.tui.dialogs.questions import OneOf, YesOrNo
from memclean.tui.keys import key_for
from memclean.tui.state import AppState
from memclean.tui.workers import ADVICE, in_thread, is_running, run_exclusive
from memclean.workflow import advice
from memclean.workflow.proposals import requested
from memclean.workflow.workflow import Workflow

_POLL_SECONDS = 0.1


def offer_advisor(state: AppState) -> None:
    """Tell a person who has an agent, and has asked it never or only once, that they can."""
    store = state.workflow.store
    if advice.is_worked_off(state.workflow.audit) and not state.flash:
        state.say(advice.invitation(key_for("advise")), "info")
    has_asked = store.settings.advisor or store.evidence.opinions.seen
    if not (has_asked or state.flash) and store_texts(store) and (found := installed_advisors()):
        state.say(f"{key_for('advise')} asks {' or '.join(found)} for a second opinion.", "info")


async def advise(state: AppState, subject: Subject | None = None) -> bool:
    """Ask about a subject or the whole store, and return whether the question went out.

    While another is out, offer to cancel that.
    """
    if is_running(state.app, ADVICE):
        question = "Cancel the second opinion? Parts that are answered already are kept."
        if await state.ask(YesOrNo("Second opinion", question)) and is_running(state.app, ADVICE):
            state.app.workers.cancel_group(state.app, ADVICE)
            state.say("Cancelled.", "quiet")
        return False
    workflow = state.workflow
    advice.check_readable(workflow)
    if (advisor := await _advisor(state)) is None:
        return False
    question = f"Ask {advisor.name} to {_errand(subject)}?"
    changes = None
    with state.busy("Writing the brief"):
        plan = partial(advice.plan, workflow.audit, subject=subject)
        brief = await in_thread(partial(plan, only_changed=True))
        if not brief.parts:
            question = f"Nothing has changed since the last time. {question}"
            brief = await in_thread(plan)
        elif subject is None and workflow.store.evidence.opinions.seen:
            changes = brief
            brief = await in_thread(plan)
    if changes:
        labels = [
            f"The whole store again, for what was missed: {counted(len(brief.notes), 'note')}",
            f"Only what changed, and its neighbours: {counted(len(changes.notes), 'note')}",
        ]
        if (chosen := await state.ask(OneOf("Ask about what?", labels))) is None:
            return False
        brief = (brief, changes)[chosen]
    with state.busy("Writing the brief"):
        *lines, command = await in_thread(partial(brief.disclosure, advisor))
    hint = f'`advisor = "{advisor.name}"` in your config.toml makes it your advisor.'
    small_print = [command] if workflow.store.settings.advisor else [hint, command]
    lines += filter(None, [workflow.location.caution])
    if not await state.ask(Consent(question, lines, small_print)):
        return False
    run_exclusive(state.app, ADVICE, partial(_consult, state, workflow, brief, advisor))
    return True


async def _advisor(state: AppState) -> Advisor | None:
    named = state.workflow.store.settings.advisor
    names = [named] if named else installed_advisors()
    if not names:
        raise Refused("neither claude nor codex is installed, and config.toml names no `advisor`")
    chosen = await state.ask(OneOf("Ask which agent?", names)) if names[1:] else 0
    return None if chosen is None else advisor_named(names[chosen], state.editor_environment)


def _errand(subject: Subject | None) -> str:
    if subject is None:
        return "review this memory"
    if subject.task is Task.SHORTEN:
        return f"shorten {counted(len(subject.passages), 'hook')}"
    return f"{subject.task} {listed([passage.place for passage in subject.passages])}"


async def _consult(
    state: AppState, workflow: Workflow, brief: advice.Brief, advisor: Advisor
) -> None:
    over, started = Event(), time.monotonic()

    def show(progress: str) -> None:
        if not over.is_set() and progress != state.background:
            state.background = progress
            state.changed.publish(False)

    def waiting(part: Part) -> bool:
        minutes, seconds = divmod(int(time.monotonic() - started), 60)
        which = f" {part.number}/{part.total}" * (part.total > 1)
        clock = f"{minutes}:{seconds:02} · {key_for('advise')} cancels"
        state.app.call_later(show, f"Asking {advisor.name}{which} {clock}")
        return not (over.is_set() or state.thread.is_closing)

    replies = advice.ask(brief, advisor, waiting=waiting)
    outcomes: list[advice.Recorded] = []
    try:
        while reply := await asyncio.to_thread(next, replies, None):
            record = partial(advice.record, workflow, reply)
            outcomes.append(await state.change("Checking the answer", record))
    except Blocked as error:
        outcomes.append(advice.Recorded([], [], str(error)))
    finally:
        # Also when this is cancelled, or the app quits: the thread then ends the command.
        show("")
        over.set()
    # A dialog may be open, and would hide the news.
    while not state.is_idle:
        await asyncio.sleep(_POLL_SECONDS)
    state.start(partial(_tell, state, advisor, outcomes))


async def _tell(state: AppState, advisor: Advisor, outcomes: list[advice.Recorded]) -> None:
    given = sum(len(outcome.findings) for outcome in outcomes)
    dropped = sum(len(outcome.dropped) for outcome in outcomes)
    news = f"{counted(given, 'opinion')} among the findings" if given else "nothing to change"
    failed = f", and {dropped:,} more that failed the checks" if dropped else ""
    state.say(f"{advisor.name} gave {news}{failed}." if given else f"{advisor.name} found {news}.")
    if problem := advice.problem_of(outcomes):
        if not given:
            state.clear_message()
        await state.ask(Message.about("Second opinion", problem))


async def edit_draft(state: AppState, finding: Finding, outside: bool) -> None:
    """Edit what an opinion's draft makes of one file, and then preview the whole group."""
    store = state.workflow.store
    opinion, draft = opinion_behind(store, finding), Draft(store)
    advised_offer(store, finding, opinion).plan(draft, ())
    paths = list(dict.fromkeys(e.path for e in opinion.edits if e.path not in opinion.archive))
    chosen = await state.ask(OneOf("Edit the draft of which file?", paths)) if paths[1:] else 0
    if chosen is None:
        return
    before, drafted = store.documents[paths[chosen]], draft.document(paths[chosen])
    check_editable(state, before)
    pairs = enumerate(zip(before.lines, drafted.lines, strict=False), 1)
    line = next((number for number, (old, new) in pairs if old != new), len(before.lines))
    title, remark = f"Edit the draft of {before.path}", ""
    text: str | None = edit_outside(state, drafted.source) if outside else drafted.source
    while text is not None:
        if remark or not outside:
            text = await state.ask(Editor(title, drafted.source, text, remark, line))
        if text is not None:
            offer = advised_offer(store, finding, opinion, {before.path: text})
            if not (remark := await problem_with(state, requested(offer, before))):
                return


def has_editable_draft(workflow: Workflow, finding: Finding) -> bool:
    if not (finding.advisor and workflow.audit.offers_for(finding)):
        return False
    opinion = opinion_behind(workflow.store, finding)
    return any(edit.path not in opinion.archive for edit in opinion.edits)
