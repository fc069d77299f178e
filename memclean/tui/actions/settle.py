"""Settle a topic, or a conflict."""

from collections.abc import Sequence
from functools import partial

from memclean.advisor.subject import Subject, Task
from memclean.model.errors import Refused
from memclean.model.finding import Clue, Finding
from memclean.model.passage import PassageKind, Topic
from memclean.rules.duplicates.fixes.choose_sentence import holding_offer, quoted_members, sides_of
from memclean.rules.duplicates.fixes.settle import Settlement
from memclean.rules.duplicates.nearest import topic_of
from memclean.store.document import Document
from memclean.store.passages import passages_of
from memclean.tui.actions import edit, instructions, keep
from memclean.tui.actions.advise import advise
from memclean.tui.actions.apply import decide, problem_with
from memclean.tui.dialogs.questions import OneOf
from memclean.tui.dialogs.sentences import WhichHolds, place_of
from memclean.tui.dialogs.topic import Next, TopicScreen
from memclean.tui.state import AppState
from memclean.tui.views.rows import sentence
from memclean.workflow.keeping import KeepOptions, keep_findings
from memclean.workflow.proposals import requested

_MOST_NOTES = 6


async def settle(
    state: AppState, topic: Topic, findings: Sequence[Finding] = (), is_picked: bool = False
) -> bool:
    """Show the topic until its group is applied or the person leaves. Returns whether it was."""
    settlement, remark = Settlement(state.workflow.store, topic, is_picked), ""
    while step := await state.ask(TopicScreen(settlement, remark)):
        if step is Next.KEEP:
            if findings:
                await keep.keep(state, findings)
            return False
        if step is Next.ADVISE:
            try:
                if await advise(state, Subject(Task.MERGE, tuple(settlement.topic.members))):
                    return False
                remark = ""
            except Refused as refusal:
                remark = sentence(str(refusal))
        else:
            proposal = requested(settlement.offer(findings), *settlement.files)
            if not (remark := await problem_with(state, proposal)):
                return True
        if (store := state.workflow.store) is not settlement.store:
            settlement = await state.thread.run(partial(settlement.carried_to, store))
    return False


async def merge(
    state: AppState, notes: Sequence[Document], findings: Sequence[Finding] = ()
) -> bool:
    """Settle any notes as a topic."""
    workflow = state.workflow
    workflow.check_writable()
    if "merge" in workflow.layout.withheld:
        raise Refused(f"merging is not offered in a {workflow.layout.name} store")
    passages = (passage for note in notes for passage in passages_of(workflow.store, note))
    members = [passage for passage in passages if passage.kind is PassageKind.NOTE]
    if not 2 <= len(members) <= _MOST_NOTES:
        raise Refused(f"a merge takes two to {_MOST_NOTES} notes whose text can be read")
    topic = await state.thread.run(partial(topic_of, workflow.store, members))
    return await settle(state, topic, findings, is_picked=True)


async def merge_twins(state: AppState, finding: Finding) -> None:
    """Settle the notes and entries that an opinion says are one."""
    workflow = state.workflow
    if "merge" in workflow.layout.withheld:
        raise Refused(f"merging is not offered in a {workflow.layout.name} store")
    members = quoted_members(workflow.store, finding)[:_MOST_NOTES]
    topic = await state.thread.run(partial(topic_of, workflow.store, members))
    await settle(state, topic, [finding], is_picked=True)


async def choose_sentence(state: AppState, finding: Finding) -> None:
    """Ask which side of a conflict holds and which go, and preview taking those out."""
    store = state.workflow.store
    sides = sides_of(store, finding)
    if (choice := await state.ask(WhichHolds(store, sides))) is None:
        return
    if inside := [side for side in choice.losers if side.path]:
        seen = [store.documents[side.path] for side in sides if side.path]
        offer = holding_offer(store, finding, choice.holds, inside)
        if not await decide(state, requested(offer, *seen)):
            return
    await instructions.offer_editor(state, [side for side in choice.losers if not side.path])
    await _keep_the_rest(state, finding, [side for side in sides if side not in choice.losers])


async def _keep_the_rest(state: AppState, settled: Finding, agreeing: Sequence[Clue]) -> None:
    """What is left of an opinion is not asked again if the person has said that it agrees."""
    workflow, texts = state.workflow, {side.text for side in agreeing}
    rest = [
        finding
        for finding in workflow.audit.findings
        if finding.advisor
        and (finding.rule, finding.message) == (settled.rule, settled.message)
        and {side.text for side in sides_of(workflow.store, finding)} <= texts
    ]
    if rest:
        terms = KeepOptions("The sentences that are left agree.")
        await state.change("Remembering", partial(keep_findings, workflow, rest, terms))


async def edit_conflict(state: AppState, finding: Finding, outside: bool) -> None:
    """Edit any side of a conflict, be it in the store or in an instruction file."""
    store = state.workflow.store
    sides = sides_of(store, finding)
    at = await state.ask(OneOf("Edit which one?", [place_of(side) for side in sides]))
    if at is None:
        return
    if path := sides[at].path:
        await edit.edit(state, store.documents[path], sides[at].line or 1, outside)
    else:
        await instructions.edit_side(state, sides[at])
