"""A question about one topic, one note or some hooks, rather than about the whole store."""

from enum import StrEnum

from msgspec import Struct

from memclean.advisor.parts import with_neighbours
from memclean.advisor.texts import all_notes, sent_passages
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.model.passage import Passage, PassageKind, Topic
from memclean.store.document import Document
from memclean.store.passages import passages_of
from memclean.store.store import INDEX_ROLES, Store

LONG_HOOK = 150
_MOST_HOOKS = 10


class Task(StrEnum):
    REVIEW = "review"
    MERGE = "draft the merge of"
    SHORTEN = "shorten"


class Subject(Struct, frozen=True):
    task: Task
    passages: tuple[Passage, ...]

    def notes_to_send(self, store: Store) -> list[str]:
        """A review needs the neighbours too, to find a copy or a contradiction."""
        if self.task is Task.REVIEW:
            return with_neighbours(store, self.passages)
        own = {path for passage in self.passages for path in (passage.path, *passage.notes)}
        return [path for path in all_notes(store) if path in own]


def subject_at(store: Store, document: Document, line: int) -> Subject:
    """A note, or a line of an index. From a line between entries, the long hooks below it."""
    own = [passage for passage in sent_passages(store) if passage.path == document.path]
    if store.role(document) not in INDEX_ROLES:
        return _subject(Task.REVIEW, own)
    if here := [passage for passage in own if _holds(passage, line)]:
        is_long = here[0].kind is PassageKind.HOOK and len(here[0].text) > LONG_HOOK
        return _subject(Task.SHORTEN if is_long else Task.REVIEW, here)
    return _subject(Task.SHORTEN, _long_hooks([p for p in own if p.line > line])[:_MOST_HOOKS])


def subject_of(store: Store, finding: Finding) -> Subject:
    if isinstance(finding.data, Topic):
        return _subject(
            Task.MERGE, [m for m in finding.data.members if not store.settings.ignores(m.path)]
        )
    paths = (finding.path, *finding.related)
    passages = [passage for passage in sent_passages(store) if passage.path in paths]
    if finding.rule == "index-line-long":
        hooks = _long_hooks(passages_of(store, store.documents[finding.path]))
        hooks.sort(key=lambda hook: -len(hook.text))
        return _subject(Task.SHORTEN, hooks[:_MOST_HOOKS])
    lines = [(finding.path, finding.line), *((clue.path, clue.line) for clue in finding.evidence)]
    named = [
        passage
        for passage in passages
        if passage.kind is PassageKind.NOTE
        or any(path == passage.path and line and _holds(passage, line) for path, line in lines)
    ]
    is_copy = finding.rule == "near-duplicate" and len(named) > 1
    return _subject(Task.MERGE if is_copy else Task.REVIEW, named)


def _subject(task: Task, passages: list[Passage]) -> Subject:
    if not passages:
        raise Refused("there is no note, entry or long hook here to ask about")
    return Subject(task, tuple(passages))


def _holds(passage: Passage, line: int) -> bool:
    return passage.line <= line <= passage.line + passage.text.count("\n")


def _long_hooks(passages: list[Passage]) -> list[Passage]:
    return [p for p in passages if p.kind is PassageKind.HOOK and len(p.text) > LONG_HOOK]
