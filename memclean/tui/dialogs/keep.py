"""On what terms to keep something."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input

from memclean.tui.dialogs.dialog import CANCEL, Dialog
from memclean.tui.dialogs.questions import ACCEPT
from memclean.tui.keys import Key
from memclean.tui.views.rows import said
from memclean.tui.widgets.bars import Caption
from memclean.tui.widgets.tick_box import TickBox
from memclean.workflow.keeping import KeepOptions

_DAYS = {"d": 1, "w": 7, "m": 30, "y": 365}


class KeepTerms(Dialog[KeepOptions]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "accept", priority=True)]

    def __init__(self, subject: str, today: date, is_critical: bool, can_share: bool) -> None:
        title = f"Mark {subject} as wrong" if is_critical else f"Keep {subject}"
        super().__init__(title, [ACCEPT, Key("tab", "app.focus_next", "", "next field"), CANCEL])
        self._today, self._is_critical = today, is_critical
        self._reason = Input(placeholder="required" if is_critical else "optional", compact=True)
        self._until = Input(
            placeholder=f"optional: 30d, 6m or {today.year + 1}-01-31", compact=True
        )
        self._share = TickBox("Share with the team, in .memclean.toml", compact=True)
        self._share.display = can_share
        self._problem = Caption()

    def content(self) -> Iterable[Widget]:
        rule = "A critical can only be marked as a false alarm. " if self._is_critical else ""
        yield Caption([said(f"{rule}It stays silent until the text behind it changes.", "quiet")])
        yield from (Caption([said("Reason")]), self._reason)
        yield from (Caption([said("Ask again")]), self._until, self._share, self._problem)

    def action_accept(self) -> None:
        reason = self._reason.value.strip()
        try:
            if self._is_critical and not reason:
                raise ValueError("Say why this finding is wrong.")
            self.answer(KeepOptions(reason, self._day(), self._is_critical, self._share.value))
        except ValueError as error:
            self._problem.show([said(str(error), "critical")])

    def _day(self) -> date | None:
        text = self._until.value.strip().lower()
        if not text:
            return None
        try:
            span = re.fullmatch(r"(\d{1,3}) ?([dwmy])[a-z]*", text)
            day = (
                self._today + timedelta(int(span[1]) * _DAYS[span[2]])
                if span
                else date.fromisoformat(text)
            )
        except ValueError:
            raise ValueError(
                "Write a span such as 30d, 2w or 6m, or a date as YYYY-MM-DD."
            ) from None
        if day <= self._today:
            raise ValueError(f"The day to ask again must come after {self._today}.")
        return day
