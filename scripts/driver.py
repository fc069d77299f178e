"""Work the app as a person would, without a terminal: for stories, pictures and timings."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from textual.pilot import Pilot
from textual.worker import WorkerState

from memclean.review.request import Request
from memclean.review.review import Review
from memclean.review.since import SavedReport
from memclean.tui.app import Memclean
from memclean.tui.dialogs.dialog import Dialog

_PATIENCE_SECONDS = 120


class Person:
    def __init__(self, app: Memclean, pilot: Pilot[None]) -> None:
        self.app, self.pilot = app, pilot
        self.keystrokes = 0

    @property
    def review(self) -> Review:
        return self.app.desk.review

    @property
    def screen(self) -> str:
        """The text of the topmost screen."""
        return "\n".join(line.text for line in self.app.screen._compositor.render_strips())

    def sees(self, text: str) -> bool:
        return text in self.screen

    async def press(self, *keys: str) -> None:
        for key in keys:
            self.keystrokes += 1
            await self.pilot.press(key)
            await self.wait()

    async def type(self, text: str) -> None:
        self.keystrokes += len(text)
        await self.pilot.press(*("enter" if letter == "\n" else letter for letter in text))
        await self.wait()

    async def click(self, text: str) -> None:
        """On the last place where the screen says this."""
        rows = self.screen.split("\n")
        y = max(y for y, row in enumerate(rows) if text in row)
        await self.pilot.click(offset=(rows[y].rindex(text), y))
        await self.wait()

    async def wait(self) -> None:
        """Until the app waits for a key."""
        async with asyncio.timeout(_PATIENCE_SECONDS):
            quiet_turns = 0
            while quiet_turns < 2 and self.app.is_running and self.app.return_code is None:
                await self.pilot.pause(0.005)
                quiet_turns = 0 if self._is_working() else quiet_turns + 1

    def _is_working(self) -> bool:
        waiting = {"watch", *(["flows"] if isinstance(self.app.screen, Dialog) else [])}
        busy = (WorkerState.PENDING, WorkerState.RUNNING)
        return any(w.state in busy and w.group not in waiting for w in self.app.workers)


@asynccontextmanager
async def sitting(
    request: Request, size: tuple[int, int] = (140, 44), saved: SavedReport | None = None
) -> AsyncIterator[Person]:
    app = Memclean(request, saved)
    try:
        async with app.run_test(size=size) as pilot:
            person = Person(app, pilot)
            await person.wait()
            yield person
    finally:
        app.desk.backstage.close()
