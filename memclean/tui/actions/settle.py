"""Settle a topic."""

from collections.abc import Sequence
from functools import partial

from memclean.advisor.subject import Subject, Task
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.model.passage import Passage, PassageKind, Topic
from memclean.rules.duplicates.fixes.choose_sentence import quoted_members
from memclean.rules.duplicates.fixes.settle import Settlement
from memclean.rules.duplicates.nearest import topic_of
from memclean.store.document import Document
from memclean.store.passages import passages_of
from memclean.store.store import Store
from memclean.tui.actions import keep
from memclean.tui.actions.advise import advise
from memclean.tui.actions.apply import problem_with
from memclean.tui.dialogs.topic import Next, TopicScreen
from memclean.tui.keys import key_for
from memclean.tui.state import AppState
from memclean.tui.views.rows import sentence
from memclean.workflow.proposals import requested

_MOST_NOTES = 6


async def settle(
    state: AppState, topic: Topic, findings: Sequence[Finding] = (), is_picked: bool = False
) -> bool:
    """Show the topic until its group is applied or the person leaves. Returns whether it was."""
    settlement, remark = Settlement(state.workflow.store, topic, is_picked), ""
    screen: TopicScreen | None = None
    while step := await state.ask(screen := TopicScreen(settlement, remark, screen)):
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
            advice = (
                f"To keep that in the index, go back and write the hook with {key_for('reword')}."
            )
            proposal = requested(settlement.offer(findings, advice), *settlement.files)
            if not (remark := await problem_with(state, proposal)):
                return True
        if (store := state.workflow.store) is not settlement.store:
            settlement = await state.thread.run(partial(settlement.carried_to, store))
    return False


def mergeable(store: Store, notes: Sequence[Document]) -> list[Passage]:
    """Return the notes among these files, or nothing if they are too few or many to merge."""
    passages = (passage for note in dict.fromkeys(notes) for passage in passages_of(store, note))
    members = [passage for passage in passages if passage.kind is PassageKind.NOTE]
    return members if 2 <= len(members) <= _MOST_NOTES else []


def files_of(store: Store, finding: Finding) -> list[Document]:
    """Return the files of a finding whose sides belong side by side."""
    paths = () if finding.passages is None else (finding.path, *finding.related)
    return [store.documents[path] for path in paths if path in store.documents]


async def merge(
    state: AppState, notes: Sequence[Document], findings: Sequence[Finding] = ()
) -> bool:
    """Settle any notes as a topic."""
    workflow = state.workflow
    workflow.check_writable()
    if "merge" in workflow.layout.withheld:
        raise Refused(f"merging is not offered in a {workflow.layout.name} store")
    if not (members := mergeable(workflow.store, notes)):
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
