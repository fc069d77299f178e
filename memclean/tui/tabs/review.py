"""One note at a time, with what is known about it: for two people at one screen."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widget import Widget

from memclean.audit.run import Audit
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.report.phrases import meter
from memclean.store.document import Document
from memclean.text.wording import counted
from memclean.tui.actions import keep, settle
from memclean.tui.keys import KEYS, bindings, key_for
from memclean.tui.state import AppState
from memclean.tui.tabs.note_tab import NoteTab
from memclean.tui.views.finding import other_side
from memclean.tui.views.note_details import details_rows, reading_rows
from memclean.tui.views.rows import BLANK, Rows, name_first, said, words
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.pager import Pager
from memclean.tui.workers import in_thread
from memclean.workflow.keeping import KeepOptions, reopen
from memclean.workflow.note_queue import Order, Queue, findings_about, keep_notes, queue_of

_ORDERS = {Order.EVIDENCE: "most evidence first", Order.AGE: "oldest first"}


class ReviewTab(NoteTab):
    NAME = "review"
    SHOWS_TALLY = False
    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Review"])

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._list = Chooser[Document](self._row_text, lambda note: note.path, id="queue")
        self._note, self._details = Pager("note"), Pager("details")
        self._order = Order.EVIDENCE
        self._queue = Queue([], 0, {})
        self._shown: str | None = None
        self._wanted: str | None = ""
        """The note to put the cursor on once the queue is listed; "" is its first."""
        self._trail: list[tuple[str, set[str]]] = []
        """Notes that were kept or skipped, each with the decisions that it took."""
        self._removed: set[str] = set()

    def panes(self) -> Iterable[Widget]:
        yield from (self._list, Horizontal(self._note, self._details, id="pair"))

    def forget_store(self) -> None:
        self._wanted, self._trail, self._removed = "", [], set()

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

    def action_sort(self) -> None:
        self._order = Order.AGE if self._order is Order.EVIDENCE else Order.EVIDENCE
        self._wanted = ""
        self.refill()

    async def target(self, verb: str) -> tuple[Document, int]:
        if (document := self._list.current) is None:
            raise Refused("no note is waiting to be reviewed")
        return document, document.line_at(document.body_start)

    def reasons(self, document: Document) -> Sequence[Finding]:
        return findings_about(self.state.workflow.audit, document.path)

    async def edited(self, path: str) -> None:
        workflow, options = self.state.workflow, KeepOptions("edited")
        remember = partial(keep_notes, workflow, [path], options, with_findings=False)
        await self.state.change("Remembering", remember)

    def removed(self, path: str) -> None:
        self._removed.add(path)
        self.refill()

    async def show_store(self) -> None:
        """The note on screen stays there for as long as it waits."""
        workflow, audit = self.state.workflow, self.state.workflow.audit
        self._queue = queue = await in_thread(partial(queue_of, workflow, self._order))
        self._listed_audit = audit
        place = self._list.cursor
        self._list.show(queue.waiting)
        if self._wanted is None and self._shown not in {note.path for note in queue.waiting}:
            self._wanted = (
                queue.waiting[min(place, len(queue.waiting) - 1)].path if queue.waiting else ""
            )
        if self._wanted is not None:
            self._list.to_top()
            self._list.go_to(self._wanted)
        self._wanted = None
        done, total = self._done, self._done + len(queue.waiting)
        progress = f"{meter(done / max(total, 1))} {done:,} of {total:,} reviewed"
        self._list.border_title = f"{progress} · {_ORDERS[self._order]}"
        self.on_chooser_moved()

    def on_chooser_moved(self) -> None:
        note, audit = self._list.current, self.listed_audit
        path = note.path if note else None
        same, self._shown = path == self._shown, path
        self._note.border_title = name_first(path or "Review")
        self._details.border_title = "To discuss"
        self._details.set_class(note is None, "unused")
        if note:
            details = partial(details_rows, audit, note, self._queue.reasons[note.path])
            self.fill(self._note, partial(reading_rows, audit.store, note), same)
            self.fill(self._details, lambda: details()[1:], same)
        else:
            self.fill(self._note, partial(_finished_rows, self._done, bool(audit.store.memories)))

    @property
    def _done(self) -> int:
        return self._queue.done + len(self._removed - self.state.workflow.store.documents.keys())

    def _row_text(self, note: Document) -> Text:
        reasons = self._queue.reasons.get(note.path)
        finding = reasons[0].finding if reasons else None
        why = words(self._queue.why_next(note.path), finding.severity if finding else "quiet")
        why.truncate(self._list.size.width * 11 // 20, overflow="ellipsis", pad=True)
        return Text.assemble(why, "  ", name_first(note.path))

    async def _keep(self, options: KeepOptions | None) -> None:
        path, workflow = (await self.target("Keep"))[0].path, self.state.workflow
        if options := options or await keep.ask_terms(self.state, path):
            remember = partial(keep_notes, workflow, [path], options)
            self._trail.append((path, await self.state.change("Remembering", remember)))
            self.state.say(f"✓ Kept {path} · {key_for('back')} takes it back")

    async def _skip(self) -> None:
        path = (await self.target("Skip"))[0].path
        following = self._list.items[(self._list.cursor + 1) % len(self._list.items)].path
        await self.state.change("Remembering", partial(self.state.workflow.remembered.skip, path))
        self._trail.append((path, set()))
        self._wanted = following
        self.refill()
        self.state.say(f"Skipped {path} · {key_for('back')} takes it back", "quiet")

    async def _back(self) -> None:
        if not self._trail:
            undo = key_for("undo")
            raise Refused(
                f"there is no keep or skip to take back; {undo} undoes a change to a file"
            )
        path, ids = self._trail.pop()
        await self.state.change("Reopening", partial(reopen, self.state.workflow, ids))
        self._wanted = path
        self.refill()

    async def _merge(self) -> None:
        note, audit = (await self.target("Merge"))[0], self.state.workflow.audit
        finding, other = _twin(audit, note)
        await settle.merge(self.state, [note, other], [finding])
        if note.path not in self.state.workflow.store.documents:
            self.removed(note.path)


def _finished_rows(done: int, has_notes: bool) -> Rows:
    if not done and not has_notes:
        return [said("This store has no notes to review.", "quiet")]
    verdict = f"All reviewed: {counted(done, 'note')}." if done else "Every note is kept."
    again = said(
        f"A note comes back when its text changes. {key_for('export')} exports the review.", "quiet"
    )
    return [BLANK, said(verdict, "good", "✓ "), again]


def _twin(audit: Audit, note: Document) -> tuple[Finding, Document]:
    for finding in findings_about(audit, note.path):
        if other := other_side(audit, finding):
            first = audit.store.documents[finding.path]
            return finding, other if first.path == note.path else first
    raise Refused("no other note resembles this one; the Notes tab merges any two")
