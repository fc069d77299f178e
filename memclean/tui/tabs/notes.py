"""Browse and search every note, archived ones included."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widget import Widget

from memclean.audit.run import Audit
from memclean.model.errors import Refused
from memclean.store.document import Document
from memclean.store.store import Role, Store
from memclean.text.file_names import is_note_file
from memclean.tui.actions import settle
from memclean.tui.keys import KEYS, bindings
from memclean.tui.state import AppState
from memclean.tui.tabs.note_tab import NoteTab
from memclean.tui.views.note import note_rows
from memclean.tui.views.note_details import details_rows
from memclean.tui.views.rows import Rows, said, section, words
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.pager import Pager
from memclean.tui.widgets.search_box import SearchBox
from memclean.tui.workers import in_thread

_TAGS = {Role.INDEX: "index", Role.SUBINDEX: "index", Role.LOG: "log", Role.ARCHIVED: "archived"}


class Listed(NamedTuple):
    note: Document
    role: Role


class NotesTab(NoteTab):
    NAME = "notes"
    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Notes"])

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._list = Chooser[Listed](self._note_text, lambda item: item.note.path, id="list")
        self._search = SearchBox("search names and text", self._list)
        self._note = Pager("detail")
        self._marked: str | None = None
        self._shown: str | None = None

    def panes(self) -> Iterable[Widget]:
        yield Vertical(self._list, self._search, id="side")
        yield Vertical(self._note, id="main")

    async def show_store(self) -> None:
        search = partial(_matches, self.state.workflow.store, self._search.value)
        self._list.show(await in_thread(search))
        self._list.border_title = f"Files · {len(self._list.items):,}{self._search.note}"
        self.on_chooser_moved()

    def forget_store(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._marked = None
        self._list.redraw()
        self._search.close()

    def on_input_changed(self) -> None:
        self.refill()

    def on_chooser_moved(self) -> None:
        listed, audit = self._list.current, self.state.workflow.audit
        path = listed.note.path if listed else None
        same, self._shown = path == self._shown, path
        self._note.border_title = words(path or "Note")
        self.fill(self._note, partial(_rows, audit, listed, self._search.value), same)

    def action_search(self) -> None:
        self.unzoom()
        self._search.open()

    def action_merge(self) -> None:
        self.state.start(self._merge)

    async def target(self, verb: str) -> tuple[Document, int]:
        if (listed := self._list.current) is None:
            raise Refused("no note is under the cursor")
        return listed.note, 1

    async def _merge(self) -> None:
        note, store = (await self.target("Merge"))[0], self.state.workflow.store
        if note not in store.memories:
            raise Refused(f"{note.path} is not a live note")
        first = store.documents.get(self._marked or "")
        self._marked = None if first else note.path
        self._list.redraw()
        if first is None:
            self.state.say(f"Marked {note.path}. Press m on the note to merge into it.")
        elif first.path != note.path:
            await settle.merge(self.state, [first, note])

    def _note_text(self, listed: Listed) -> Text:
        note, role = listed
        tag = _TAGS.get(role) or note.type[:12]
        mark = ("◆ ", "code") if note.path == self._marked else ("", "")
        name = words(note.path, "quiet" if role is Role.ARCHIVED else "")
        return Text.assemble(mark, name, words(f"  {tag}", "quiet"))


def _matches(store: Store, query: str) -> list[Listed]:
    """In masked text, so that a search cannot spell out a secret."""
    terms = query.casefold().split()
    files = [Listed(d, store.role(d)) for d in store.documents.values() if is_note_file(d.path)]
    files.sort(key=lambda file: (file.role is Role.ARCHIVED, file.role is not Role.INDEX))
    if not terms:
        return files
    texts = ((file, f"{file.note.path}\n{file.note.text}".casefold()) for file in files)
    return [file for file, text in texts if all(term in text for term in terms)]


def _rows(audit: Audit, listed: Listed | None, query: str) -> Rows:
    if listed is None:
        none = "No note matches. Esc clears the search." if query else "This store has no notes."
        return [said(none, "quiet")]
    note = listed.note
    text = note_rows(note, query.split())
    if listed.role is Role.ARCHIVED:
        return [said("Archived. A brings it back.", "warning"), *text]
    return [*text, *section("Age and evidence"), *details_rows(audit, note)]
