"""One note at a time, stalest first: for two people at one screen."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from memclean.audit.run import Audit
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.report.phrases import meter
from memclean.store.document import Document
from memclean.text.wording import counted
from memclean.tui.actions import keep, settle
from memclean.tui.keys import KEYS, bindings
from memclean.tui.state import AppState
from memclean.tui.tabs.note_tab import NoteTab
from memclean.tui.views.finding import other_side
from memclean.tui.views.note import note_rows
from memclean.tui.views.note_details import details_rows
from memclean.tui.views.rows import BLANK, Rows, said, words
from memclean.tui.widgets.bars import Bar
from memclean.tui.widgets.pager import Pager
from memclean.tui.workers import in_thread
from memclean.workflow.keeping import KeepOptions, reopen
from memclean.workflow.note_queue import findings_about, keep_note, queue_of
from memclean.workflow.workflow import Workflow


class ReviewTab(NoteTab):
    NAME = "review"
    SHOWS_TALLY = False
    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Review"])

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._note, self._details = Pager("note"), Pager("details")
        self._details.border_title = "Age and evidence"
        self._current: str | None = None
        self._trail: list[tuple[str, set[str]]] = []
        """Notes that were kept or skipped, each with the decisions that it took."""
        self._count = Bar("count")

    def compose_above(self) -> Iterable[Widget]:
        yield self._count

    def panes(self) -> Iterable[Widget]:
        yield from (self._note, self._details)

    def forget_store(self) -> None:
        self._current, self._trail = None, []

    def action_keep_note(self) -> None:
        self.state.start(partial(self._keep, KeepOptions()))

    def action_keep_on_terms(self) -> None:
        self.state.start(partial(self._keep, None))

    def action_skip(self) -> None:
        self.state.start(self._skip)

    def action_back(self) -> None:
        self.state.start(self._back)

    def action_merge(self) -> None:
        self.state.start(self._merge)

    async def target(self, verb: str) -> tuple[Document, int]:
        documents = self.state.workflow.store.documents
        if (document := documents.get(self._current or "")) is None:
            raise Refused("no note is waiting to be reviewed")
        return document, document.line_at(document.body_start)

    def reasons(self, document: Document) -> Sequence[Finding]:
        return findings_about(self.state.workflow.audit, document.path)

    async def edited(self, path: str) -> None:
        remember = partial(
            keep_note, self.state.workflow, path, KeepOptions("edited"), with_findings=False
        )
        await self.state.change("Remembering", remember)

    async def show_store(self) -> None:
        """The note on screen stays there for as long as it waits."""
        workflow = self.state.workflow
        queue, removed = await in_thread(lambda: (queue_of(workflow), _removed(workflow)))
        note = next((n for n in queue.waiting if n.path == self._current), None)
        same, note = note is not None, note or next(iter(queue.waiting), None)
        self._current = note.path if note else None
        done, left = queue.done + removed, len(queue.waiting)
        progress = f"{meter(done / max(done + left, 1))} {done:,} of {done + left:,} reviewed"
        self._count.show(words(progress, "good"), words(f"{left:,} to go", "quiet"))
        self._note.border_title = words(self._current or "Review")
        self._details.set_class(note is None, "unused")
        if note:
            self.fill(self._note, partial(note_rows, note), same)
            self.fill(self._details, partial(details_rows, workflow.audit, note), same)
        else:
            self.fill(self._note, partial(_finished_rows, done))

    async def _keep(self, terms: KeepOptions | None) -> None:
        path, workflow = (await self.target("Keep"))[0].path, self.state.workflow
        if terms := terms or await keep.ask_terms(self.state, path):
            before = len(workflow.kept)
            await self.state.change("Remembering", partial(keep_note, workflow, path, terms))
            self._trail.append((path, {kept.id for kept in workflow.kept[before:]}))
            self.state.say(f"✓ Kept {path} · b takes it back")

    async def _skip(self) -> None:
        path = (await self.target("Skip"))[0].path
        await self.state.change("Remembering", partial(self.state.workflow.remembered.skip, path))
        self._trail.append((path, set()))
        self._current = None
        self.refill()
        self.state.say(f"Skipped {path} · b takes it back", "quiet")

    async def _back(self) -> None:
        if not self._trail:
            raise Refused("there is no keep or skip to take back; u undoes a change to a file")
        path, ids = self._trail.pop()
        await self.state.change("Reopening", partial(reopen, self.state.workflow, ids))
        self._current = path
        self.refill()

    async def _merge(self) -> None:
        note, audit = (await self.target("Merge"))[0], self.state.workflow.audit
        finding, other = _twin(audit, note)
        await settle.merge(self.state, [note, other], [finding])


def _finished_rows(done: int) -> Rows:
    if not done:
        return [said("This store has no notes to review.", "quiet")]
    again = said("A note comes back when its text changes. x exports the review.", "quiet")
    return [BLANK, said(f"All reviewed: {counted(done, 'note')}.", "good", "✓ "), again]


def _removed(workflow: Workflow) -> int:
    """Notes that this sitting archived or deleted were reviewed too."""
    live = workflow.store.documents
    return sum(note.path not in live for note in workflow.first_audit.store.memories)


def _twin(audit: Audit, note: Document) -> tuple[Finding, Document]:
    for finding in findings_about(audit, note.path):
        if other := other_side(audit, finding):
            first = audit.store.documents[finding.path]
            return finding, other if first.path == note.path else first
    raise Refused("no other note resembles this one; the Notes tab merges any two")
