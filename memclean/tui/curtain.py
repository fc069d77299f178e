"""Hold the first paint back for a moment, in which a usual store has findings to show."""

from contextlib import ExitStack

from textual.app import App

from memclean.model.pace import ask_for_way
from memclean.system.collector import collect_briefly
from memclean.tui.backstage import PAINT_SECONDS

_SECONDS = 0.18


class Curtain:
    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._batch = ExitStack()
        self.is_down = False

    def lower(self) -> None:
        self.is_down = True
        self._batch.enter_context(self._app.batch_update())

    def lift_soon(self) -> None:
        """At the latest."""
        self._app.set_timer(_SECONDS, self.lift)

    def lift(self) -> None:
        if self.is_down:
            self.is_down = False
            self._batch.close()
            self._app.screen.refresh()
            ask_for_way(PAINT_SECONDS)
            collect_briefly()
