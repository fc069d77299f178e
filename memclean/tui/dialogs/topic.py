"""Settle a topic: all its notes, hooks and instruction lines on one screen."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import ScrollableContainer
from textual.widget import Widget

from memclean.edits.index.hook_lines import following
from memclean.model.errors import Refused
from memclean.model.passage import Passage, PassageKind
from memclean.rules.duplicates.fixes.note_parts import Part, parts_of
from memclean.rules.duplicates.fixes.settle import Settlement, own_words
from memclean.store.document import Document
from memclean.text.wording import counted, listed
from memclean.tui.dialogs.dialog import CANCEL, Dialog
from memclean.tui.dialogs.editor import Editor
from memclean.tui.dialogs.message import Message
from memclean.tui.dialogs.questions import Prompt
from memclean.tui.keys import HELP, KEYS, bindings, key_for
from memclean.tui.views.help import help_rows
from memclean.tui.views.rows import Row, Rows, inline, said, sentence, words
from memclean.tui.views.topic import day_of, line_text, other_lines, part_text
from memclean.tui.widgets.bars import Caption
from memclean.tui.widgets.wrapped_chooser import WrappedChooser

Item = Part | Passage

_LEAST_WIDTH, _LEAST_HEIGHT = 36, 9
_OTHER_LINES = "Other lines that load"


class Next(Enum):
    PREVIEW = auto()
    KEEP = auto()
    ADVISE = auto()


class _Grid(ScrollableContainer, can_focus=False, inherit_bindings=False):
    """Scrolls with the focus, and leaves the arrow and page keys to the notes."""


class TopicScreen(Dialog[Next]):
    """Changes the settlement that it is given, and says what to do with it.

    After an `earlier` screen on the same topic, it opens where that one was left.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings([*KEYS["Topic"], HELP]),
        *(Binding(str(number), f"stay({number})") for number in range(1, 7)),
    ]

    def __init__(
        self, settlement: Settlement, remark: str = "", earlier: "TopicScreen | None" = None
    ) -> None:
        topic = settlement.topic
        title = "Settle: " + (", ".join(topic.terms) or counted(len(topic.members), "passage"))
        super().__init__(title, [*KEYS["Topic"][:6], CANCEL, *KEYS["Topic"][6:], HELP], "whole")
        self._settlement, self._remark = settlement, remark
        self._notes: dict[WrappedChooser[Item], Document] = {
            WrappedChooser(self._row, [*settlement.hooks_of(note.path), *parts_of(note)]): note
            for note in settlement.notes
        }
        self._panes = list(self._notes)
        entries = [member for member in topic.members if member.kind is not PassageKind.NOTE]
        if lines := [*entries, *other_lines(topic), *topic.instruction_lines]:
            self._panes.append(WrappedChooser(self._row, lines))
            self._panes[-1].border_title = _OTHER_LINES
        self._grid = _Grid(*self._panes, id="topic")
        self._zoomed: WrappedChooser[Item] | None = None
        self._is_laid_out = False
        self._outcome = Caption(id="outcome")
        self._edit_hint = Caption(id="edit-hint")
        self._earlier = earlier
        self._editors: dict[str, Editor] = earlier._editors if earlier else {}
        self._left_in = 0

    def content(self) -> Iterable[Widget]:
        yield from (self._grid, self._outcome, self._edit_hint)

    def on_mount(self) -> None:
        self._show(self._remark)
        self.watch(self._grid, "scroll_y", self._show_hidden, init=False)
        if earlier := self._earlier:
            pane = self._panes[min(earlier._left_in, len(self._panes) - 1)]
            self._zoomed = pane if earlier._zoomed else None
            self.set_focus(pane)

    def answer(self, value: Next | None) -> None:
        if self.is_active:
            self._left_in = self._panes.index(self._pane)
        super().answer(value)

    def on_resize(self) -> None:
        for pane in self._panes:
            pane.display = self._zoomed in (None, pane)
        count = 1 if self._zoomed else len(self._panes)
        rows = -(-count // max(min(count, self.size.width // _LEAST_WIDTH), 1))
        self._grid.styles.grid_size_columns = -(-count // rows)
        height = max((self.size.height - 6) // rows, _LEAST_HEIGHT)
        self._grid.styles.grid_rows = str(height)
        self.call_after_refresh(self._show_hidden)
        if not self._is_laid_out:
            self._is_laid_out = True
            self.call_after_refresh(self._put_cursors)

    def on_descendant_focus(self) -> None:
        self._show_edit_hint()

    def on_chooser_clicked(self) -> None:
        self.action_take()

    def action_read(self, direction: int) -> None:
        self._pane.scroll_lines(direction * self._pane.size.height // 2)

    def action_turn(self, direction: int) -> None:
        self._pane.scroll_lines(direction * (self._pane.size.height - 1))

    def action_side(self, by: int) -> None:
        self._go_to(self._panes[(self._panes.index(self._pane) + by) % len(self._panes)])

    def action_zoom(self) -> None:
        self._zoomed = None if self._zoomed else self._pane
        self.on_resize()
        self.call_after_refresh(self._pane.scroll_visible, animate=False)

    def action_leave(self) -> None:
        if self._zoomed:
            self.action_zoom()
        else:
            super().action_leave()

    def action_stay(self, number: int = 0) -> None:
        """Let the note with this number stay; with 0, the one under the cursor."""
        if number <= len(self._notes):
            self._go_to(self._panes[number - 1] if number else self._pane)
            self._do(lambda: self._settlement.choose(self._note().path))

    def action_leave_out(self) -> None:
        self._do(lambda: self._settlement.set_apart(self._note().path))

    def action_bring_closest(self) -> None:
        self._do(self._settlement.bring_closest)

    def action_archive(self) -> None:
        def archive() -> None:
            path = self._note().path
            self._settlement.archive(path)
            if path in self._settlement.archives and self._pane is not list(self._notes)[-1]:
                self.action_side(1)

        self._do(archive)

    def action_take(self) -> None:
        if item := self._pane.current:
            self._do(lambda: self._settlement.toggle(item))

    def action_take_all(self) -> None:
        def take_all() -> None:
            for part in parts_of(self._note()):
                if not self._settlement.is_ticked(part):
                    self._settlement.toggle(part)

        self._do(take_all)

    def action_reword(self) -> None:
        self._do(self._ask_words)

    def action_write(self) -> None:
        self._do(self._open_editor)

    def action_help(self) -> None:
        self.app.push_screen(Message("Keys", help_rows("Topic")))

    def action_settle(self) -> None:
        self.answer(Next.PREVIEW)

    def action_advise_here(self) -> None:
        self.answer(Next.ADVISE)

    def action_keep(self) -> None:
        self.answer(Next.KEEP)

    @property
    def _pane(self) -> WrappedChooser[Item]:
        return next((pane for pane in self._panes if pane is self.focused), self._panes[0])

    def _put_cursors(self) -> None:
        if self._earlier:
            for pane, before in zip(self._panes, self._earlier._panes, strict=False):
                pane.move(before.cursor - pane.cursor)
            self._pane.scroll_visible(animate=False)
            return
        for pane, note in self._notes.items():
            if part := next((part for part in self._settlement.closest if part.note is note), None):
                pane.reveal(part)

    def _show_hidden(self) -> None:
        """Name on the frame the panes whose text is scrolled out of sight."""
        top = self._grid.scroll_offset.y
        bottom = top + self._grid.size.height
        places = {pane: pane.virtual_region for pane in self._panes if not self._zoomed}
        hidden = {
            "↑": [pane for pane, place in places.items() if place.bottom - 1 <= top],
            "↓": [pane for pane, place in places.items() if place.y + 1 >= bottom],
        }
        signs = []
        for (arrow, panes), key in zip(hidden.items(), ("previous_note", "next_note"), strict=True):
            numbers = [str(self._panes.index(pane) + 1) for pane in panes if pane in self._notes]
            names = [f"note{'s' * (len(numbers) > 1)} {', '.join(numbers)}"] if numbers else []
            names += [f"“{_OTHER_LINES}”" for pane in panes if pane not in self._notes]
            if names:
                signs.append(f"{arrow} {listed(names)} ({key_for(key)})")
        self.box.border_subtitle = words("  ".join(signs), "warning") if signs else None

    def _go_to(self, pane: WrappedChooser[Item]) -> None:
        if self._zoomed:
            self._zoomed = pane
            self.on_resize()
        self.set_focus(pane)

    def _note(self) -> Document:
        if self._pane not in self._notes:
            raise Refused("move to a note first")
        return self._notes[self._pane]

    def _ask_words(self) -> None:
        settlement, line = self._settlement, self._pane.current
        if self._pane in self._notes:
            settlement.check_stays(self._note().path)
        if not isinstance(line, Passage):
            hooks = settlement.hooks_of(self._note().path)
            line = hooks[0] if hooks else settlement.hook
        if line is None:
            raise Refused("no line of the index lists this note")
        line = settlement.line_for(line)

        def reworded(text: str | None) -> None:
            if text and text != settlement.words_of(line):
                self._do(lambda: settlement.reword(line, text))

        question = "What should the agent read here?"
        self.app.push_screen(Prompt(line.place, question, str, settlement.words_of(line)), reworded)

    def _note_to_edit(self) -> Document:
        """Return the note that stays or, until one is chosen, the one under the cursor."""
        settlement = self._settlement
        note = settlement.store.documents[settlement.stays] if settlement.stays else self._note()
        settlement.check_stays(note.path)
        return note

    def _show_edit_hint(self) -> None:
        try:
            note = self._note_to_edit()
        except Refused:
            self._edit_hint.show([])
            return
        number = self._settlement.notes.index(note) + 1
        what = words(f" edits note {number}, {note.name}", "quiet")
        self._edit_hint.show([Row(Text.assemble((key_for("write"), "key"), what), wraps=False)])

    def _open_editor(self) -> None:
        settlement, note = self._settlement, self._note_to_edit()
        listing = settlement.listing_of(note)

        def written(text: str | None) -> None:
            if text is not None:
                self._editors[note.path] = editor
                line = editor.hook.source.rstrip() if listing else None
                is_line_typed = bool(listing and line != listing.line.rstrip())
                if listing and line == listing.entry.text and note.path not in settlement.texts:
                    line = following(listing.line, note, text)
                settlement.write(note, text, line, is_line_typed)
                self.call_later(self.answer, Next.PREVIEW)

        text = settlement.text_of(note)
        editor = Editor(f"Write {note.path}", text, text, listing=listing)
        if note.path in settlement.texts:
            editor.resume(self._editors[note.path])
        self.app.push_screen(editor, written)

    def _do(self, change: Callable[[], None]) -> None:
        try:
            change()
        except Refused as refusal:
            self._show(sentence(str(refusal)))
        else:
            self._show()

    def _show(self, remark: str = "") -> None:
        settlement = self._settlement
        for number, (pane, note) in enumerate(self._notes.items(), 1):
            is_out = settlement.stays or settlement.joins.get(note.path) is False
            fate = "to the archive" if note.path in settlement.goes else "left out" * bool(is_out)
            fate = "stays" if note.path == settlement.stays else fate
            fate = "to the archive" if note.path in settlement.archives else fate
            pane.border_title = words(f"{number} {fate}{' · ' * bool(fate)}{note.name}")
            pane.border_subtitle = day_of(settlement.store, note.path)
            pane.set_class(note.path == settlement.stays, "stays")
        for pane in self._panes:
            pane.redraw()
        self._show_edit_hint()
        self._outcome.show([said(remark, "warning", "▲ ")] if remark else self._outcome_rows())

    def _outcome_rows(self) -> Rows:
        settlement = self._settlement
        if settlement.archives and not settlement.goes:
            some = counted(len(settlement.archives), "note")
            return [said(f"{key_for('settle')} previews archiving {some}.", "warning")]
        if not settlement.stays:
            advice = "Press the number of the note that stays, or untick what no longer holds."
            zoom = "≈ marks the closest passages. " * bool(settlement.closest)
            zoom += f"{key_for('zoom')} shows one note."
            draft = f"{key_for('advise_here')} has your agent draft it."
            return [said(advice, "quiet"), said(f"{zoom} {draft}", "quiet")]
        going = [p for n in settlement.notes if n.path in settlement.goes for p in parts_of(n)]
        taken = sum(map(settlement.is_ticked, going))
        numbers = {path: str(at) for at, path in enumerate(settlement.topic.notes, 1)}
        if not settlement.goes:
            way = f"go to it with {key_for('next_note')} and press {key_for('leave_out')}"
            if not (path := settlement.next_to_join):
                return [said("No note joins it yet."), said(f"To bring one in, {way}.", "quiet")]
            offer = f"{key_for('bring_closest')} brings in the closest, note {numbers[path]}."
            return [said(f"No note joins it yet. {offer}"), said(f"For another, {way}.", "quiet")]
        others = f"{listed([numbers[path] for path in settlement.goes], 5)}, which"
        others += " go to the archive" if settlement.goes[1:] else " goes to the archive"
        passages = counted(len(going), "passage")
        summary = f"Note {numbers[settlement.stays]} takes {taken} of {passages}"
        rows: Rows = [
            said(f"{summary} from {others}.", "good" if taken == len(going) else "warning")
        ]
        if hook := settlement.hook:
            rows.append(Row(inline(settlement.words_of(hook)), Text("hook ", "info"), wraps=False))
        return rows

    def _row(self, item: Item) -> Row:
        settlement = self._settlement
        if isinstance(item, Part):
            text = Text.assemble(("≈ " * (item in settlement.closest), "warning"), part_text(item))
        elif set(settlement.topic.notes).intersection(item.notes):
            is_shared = {settlement.stays, *settlement.goes}.intersection(item.notes)
            said_now = own_words(settlement.store, item) if is_shared else settlement.words_of(item)
            text = Text.assemble(("hook ", "info"), inline(said_now), style="italic")
        elif item in settlement.words:
            text = Text.assemble(words(f"{item.place} ", "path"), inline(settlement.words[item]))
        else:
            text = line_text(item)
        if isinstance(item, Passage) and item.kind is PassageKind.INSTRUCTION:
            return Row(text, Text("  "))
        if settlement.is_ticked(item):
            return Row(text, Text("✓ ", "good"))
        return Row(text, Text("✗ ", "critical"), "quiet")
