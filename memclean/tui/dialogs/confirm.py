"""The preview of one group, and the only place where it is confirmed."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import BindingType
from textual.widget import Widget

from memclean.model.errors import Refused
from memclean.tui.dialogs.dialog import Dialog
from memclean.tui.keys import KEYS, NO, REWORK, SCROLL, TICKS, WHOLE, YES, bindings
from memclean.tui.views.group import effect_rows, files_line, group_rows
from memclean.tui.views.rows import Rows, clickable, said, words
from memclean.tui.widgets.bars import Caption
from memclean.tui.widgets.pager import Pager
from memclean.tui.widgets.tick_list import Tick, TickList
from memclean.tui.workers import LISTING, StoreThread, in_thread, run_exclusive
from memclean.workflow.preview import Preview

_EFFECT = "effect"


class Batch(NamedTuple):
    items: Sequence[Tick]
    without: Callable[[Collection[str]], Preview]
    """The preview with these items unticked."""
    unticked: Collection[str] = ()
    """The items that start so."""


class Confirm(Dialog[Preview]):
    """Gives the preview that was on screen when `y` was pressed."""

    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Preview"])

    def __init__(
        self,
        thread: StoreThread,
        preview: Preview,
        rows: Rows,
        warnings: Sequence[str],
        batch: Batch | None,
        can_edit: bool = False,
    ) -> None:
        super().__init__(preview.group.title, classes="tall wide")
        self._thread, self._batch = thread, batch
        self._warnings: Rows = [said(warning, "warning", "▲ ") for warning in warnings]
        self._shown: Preview | None = preview
        self._is_brief = True
        self._can_edit = can_edit
        self.wants_edit = False
        self._summary, self._diff = Caption(id="summary"), Pager()
        self._diff.show(rows)
        self._items = TickList(batch.items, batch.unticked) if batch else TickList(())

    def content(self) -> Iterable[Widget]:
        yield from (self._summary, *([self._items] if self._batch else []), self._diff)

    def on_mount(self) -> None:
        buttons = Text.assemble(
            clickable(Text(f" {NO.names[0]}  No ", "chosen"), "screen.decline"),
            "  ",
            clickable(
                Text.assemble((f" {YES.names[0]} ", "key"), " Apply ", style="shaded"),
                "screen.confirm",
            ),
        )
        scroll = SCROLL._replace(hint="scroll diff")
        edit = [REWORK] if self._can_edit else []
        self.footer.show_keys([*(TICKS if self._batch else ()), *edit, WHOLE, scroll], buttons)
        run_exclusive(self, _EFFECT, self._describe)

    def action_confirm(self) -> None:
        if self._shown:
            self.answer(self._shown)

    def action_decline(self) -> None:
        self.answer(None)

    def action_rework(self) -> None:
        if self._can_edit:
            self.wants_edit = True
            self.answer(None)

    def action_turn(self, direction: int) -> None:
        """Turn the page of the diff, unless the cursor is among ticks that do not all fit."""
        if self.focused is self._items and self._items.max_scroll_y:
            super().action_turn(direction)
        else:
            self._diff.move(direction * max(self._diff.size.height - 1, 1))

    def action_zoom(self) -> None:
        self._is_brief = not self._is_brief
        run_exclusive(self, "zoom", self._draw_again)

    async def _draw_again(self) -> None:
        if preview := self._shown:
            rows = await in_thread(partial(group_rows, preview.group, self._is_brief))
            # A tick meanwhile has brought another group, with its own diff.
            if preview is self._shown:
                self._diff.show(rows)

    def action_tick(self) -> None:
        self._items.tick()
        self._on_ticks()

    def action_invert(self) -> None:
        self._items.invert()
        self._on_ticks()

    def on_chooser_clicked(self) -> None:
        self.action_tick()

    def _on_ticks(self) -> None:
        if self._batch:
            # Until the new diff is on screen, there is nothing that `y` could confirm.
            self._shown = None
            self.workers.cancel_group(self, _EFFECT)
            run_exclusive(self, LISTING, partial(self._plan_again, self._batch))

    async def _plan_again(self, batch: Batch) -> None:
        try:
            preview = await self._thread.run(partial(batch.without, set(self._items.unticked)))
        except Refused as refusal:
            self._summary.show([said(f"Nothing to apply: {refusal}.", "warning", "▲ ")])
            self._diff.show([])
            return
        self._diff.show(await in_thread(partial(group_rows, preview.group, self._is_brief)), True)
        self.box.border_title = words(preview.group.title)
        self._shown = preview
        run_exclusive(self, _EFFECT, self._describe)

    async def _describe(self) -> None:
        if preview := self._shown:
            files = said(files_line(preview.group), "quiet", "  ")
            self._summary.show([*self._warnings, files, *effect_rows(None)])
            effect = await self._thread.run(lambda: preview.effect)
            self._summary.show([*self._warnings, files, *effect_rows(effect)])
