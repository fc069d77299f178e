"""Say what would leave the machine, and ask."""

from collections.abc import Iterable, Sequence

from textual.widget import Widget

from memclean.tui.dialogs.questions import YesOrNo
from memclean.tui.views.rows import BLANK, said
from memclean.tui.widgets.pager import Pager


class Consent(YesOrNo):
    """The lines scroll, since a preset's command alone can fill a small screen."""

    def __init__(self, question: str, lines: Sequence[str], small_print: Sequence[str]) -> None:
        super().__init__("Second opinion", question)
        self._pager = Pager()
        quiet = (said(line, "quiet") for line in small_print)
        self._pager.show([said(question, "bold"), BLANK, *map(said, lines), BLANK, *quiet])

    def content(self) -> Iterable[Widget]:
        yield self._pager
