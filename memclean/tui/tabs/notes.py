"""Browse, filter and sort every file, and archive or keep many notes at once."""

from collections.abc import Iterable
from functools import partial
from itertools import cycle
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widget import Widget

from memclean.audit.run import Audit
from memclean.model.errors import Refused
from memclean.store.document import Document
from memclean.store.store import Role
from memclean.tui.actions import many, settle
from memclean.tui.dialogs.questions import OneOf
from memclean.tui.keys import KEYS, Key, bindings, key_for
from memclean.tui.state import AppState
from memclean.tui.tabs.note_tab import NoteTab
from memclean.tui.views.note_details import details_rows, reading_rows
from memclean.tui.views.note_list import listed_text
from memclean.tui.views.rows import Rows, name_first, said
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.pager import Pager
from memclean.tui.widgets.search_box import SearchBox
from memclean.tui.workers import in_thread
from memclean.workflow.keeping import reopen
from memclean.workflow.note_list import Listed, Sort, filters_for, list_files, sought_words


class NotesTab(NoteTab):
    NAME = "notes"
    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Notes"])

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._list = Chooser[Listed](self._row_text, lambda item: item.note.path, id="list")
        self._search = SearchBox("words, type:project, is:finished, older:90d, over:4k", self._list)
        self._note = Pager("detail")
        self._sorts = cycle(Sort)
        self._sort = next(self._sorts)
        self._marked: set[str] = set()
        self._kept: list[set[str]] = []
        """The decisions of each keep, to take it back."""
        self._shown: str | None = None
        self._listed_for = ("", self._sort)

    def panes(self) -> Iterable[Widget]:
        yield Vertical(self._list, self._search, id="files")
        yield Vertical(self._note, id="main")

    def works_here(self, key: Key) -> bool:
        if self._marked and key.id in ("search", "filter", "sort", "edit", "delete", "promote"):
            return False
        return super().works_here(key) and (key.id != "keep_marked" or bool(self._marked))

    async def show_store(self) -> None:
        audit, wanted = self.state.workflow.audit, (self._search.value, self._sort)
        self._list.show(await in_thread(partial(list_files, audit.store, *wanted)))
        self._listed_audit = audit
        if wanted != self._listed_for and wanted != ("", self._listed_for[1]):
            self._list.to_top()
        self._listed_for = wanted
        self._mark(self._marked & audit.store.documents.keys())
        self.on_chooser_moved()

    def forget_store(self) -> None:
        self._kept = []
        self.clear()

    def clear(self) -> None:
        self._mark(set())
        self._search.close()

    def on_input_changed(self) -> None:
        self.refill()

    def on_chooser_moved(self) -> None:
        listed, audit = self._list.current, self.listed_audit
        path = listed.note.path if listed else None
        same, self._shown = path == self._shown, path
        self._note.border_title = name_first(path or "Note")
        self.fill(self._note, partial(_rows, audit, listed, self._search.value), same)

    def action_search(self) -> None:
        self.unzoom()
        self._search.open()

    def action_filter(self) -> None:
        self.state.start(self._filter)

    def action_sort(self) -> None:
        self._sort = next(self._sorts)
        self.refill()

    def action_mark(self) -> None:
        if (listed := self._list.current) and listed.is_live:
            self._mark(self._marked ^ {listed.note.path})
        self._list.move(1)

    def action_mark_all(self) -> None:
        shown = {listed.note.path for listed in self._list.items if listed.is_live}
        self._mark(self._marked - shown if shown <= self._marked else self._marked | shown)

    def action_archive(self) -> None:
        if self._marked:
            self.state.start(self._archive_marked)
        else:
            super().action_archive()

    def action_keep_marked(self) -> None:
        self.state.start(self._keep)

    def action_back(self) -> None:
        self.state.start(self._back)

    def action_merge(self) -> None:
        self.state.start(self._merge)

    async def target(self, verb: str) -> tuple[Document, int]:
        if (listed := self._list.current) is None:
            raise Refused("no note is under the cursor")
        return listed.note, 1

    def _mark(self, paths: set[str]) -> None:
        if paths != self._marked:
            self._marked = paths
            self._list.redraw()
        marked = f" · {len(paths):,} marked" if paths else ""
        files = f"Files · {len(self._list.items):,} by {self._sort}"
        self._list.border_title = f"{files}{marked}{self._search.note}"
        self.show_footer()

    async def _files(self, paths: set[str]) -> list[Listed]:
        """Marked files count also while a filter hides them."""
        files = await in_thread(partial(list_files, self.state.workflow.store, sort=self._sort))
        return [file for file in files if file.note.path in paths]

    async def _filter(self) -> None:
        terms = self._search.value.split()
        filters = await in_thread(partial(filters_for, self._list.items))
        if not (filters := [one for one in filters if one.term not in terms]):
            raise Refused(f"no filter narrows this list; {key_for('go_back')} shows all")
        labels = [f"{one.label:32}{one.files:>6,}  {one.term}" for one in filters]
        if (chosen := await self.state.ask(OneOf("Show only", labels))) is not None:
            self._search.value = " ".join([*terms, filters[chosen].term])
            self._search.action_settle()
            self.refill()

    async def _archive_marked(self) -> None:
        if await many.archive(self.state, await self._files(self._marked)):
            self._mark(set())

    async def _keep(self) -> None:
        files = await self._files(self._marked or {(await self.target("Keep"))[0].path})
        if not all(file.is_live for file in files):
            raise Refused(f"{files[0].note.path} is not a live note")
        if ids := await many.keep(self.state, files):
            self._kept.append(ids)
            self._mark(set())

    async def _back(self) -> None:
        if not self._kept:
            raise Refused(
                f"there is no keep to take back; {key_for('undo')} undoes a change to a file"
            )
        await self.state.change("Reopening", partial(reopen, self.state.workflow, self._kept.pop()))
        self.state.say("The notes are in the review queue again.")

    async def _merge(self) -> None:
        note, store = (await self.target("Merge"))[0], self.state.workflow.store
        if note not in store.memories:
            raise Refused(f"{note.path} is not a live note")
        others = [other for other in store.memories if other.path in self._marked - {note.path}]
        if others:
            if await settle.merge(self.state, [*others, note]):
                self._mark(set())
        else:
            self._mark({note.path})
            self.state.say(
                f"Marked {note.path}. Press {key_for('merge')} on the note to merge into it."
            )

    def _row_text(self, listed: Listed) -> Text:
        mark = "◆ " if listed.note.path in self._marked else "  "
        return Text.assemble((mark, "code"), listed_text(listed))


def _rows(audit: Audit, listed: Listed | None, query: str) -> Rows:
    if listed is None:
        no_match = f"No note matches. {key_for('go_back')} clears the search."
        return [said(no_match if query else "This store has no notes.", "quiet")]
    text = reading_rows(audit.store, listed.note, sought_words(query))
    if listed.role is Role.ARCHIVED:
        return [said(f"Archived. {key_for('archive')} brings it back.", "warning"), *text]
    return [*text, *details_rows(audit, listed.note)]
