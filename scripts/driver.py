"""Work the app as a person would, without a terminal: for stories, pictures and timings."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from textual.events import Key
from textual.keys import _character_to_key, key_to_character
from textual.pilot import Pilot

from memclean.tui.app import WATCH, Memclean
from memclean.tui.dialogs.dialog import Dialog
from memclean.tui.workers import ACTION, ADVICE
from memclean.workflow.request import Request
from memclean.workflow.since import SavedReport
from memclean.workflow.workflow import Workflow

_PATIENCE_SECONDS = 120
_POLL_SECONDS = 0.003


class Person:
    def __init__(self, app: Memclean, pilot: Pilot[None]) -> None:
        self.app, self.pilot = app, pilot
        self.keystrokes = 0

    @property
    def workflow(self) -> Workflow:
        return self.app.state.workflow

    @property
    def screen(self) -> str:
        """The text of the topmost screen."""
        return "\n".join(line.text for line in self.app.screen._compositor.render_strips())

    def sees(self, text: str) -> bool:
        return text in self.screen

    async def press(self, *keys: str) -> None:
        for key in keys:
            await self.hurry(key)

    async def hurry(self, *keys: str) -> None:
        """All at once, faster than the app can act on them."""
        self.keystrokes += len(keys)
        for key in keys:
            self.app.post_message(_event(key))
        await self.wait()

    async def type(self, text: str) -> None:
        await self.hurry(*("enter" if letter == "\n" else letter for letter in text))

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
                if self._is_working():
                    quiet_turns = 0
                    await asyncio.sleep(_POLL_SECONDS)
                else:
                    await self.pilot.pause(0)
                    quiet_turns += not self._is_working()

    async def until_sees(self, text: str) -> None:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while not self.sees(text):
                await self.pilot.pause(_POLL_SECONDS)

    def _is_working(self) -> bool:
        is_asked = any(isinstance(screen, Dialog) for screen in self.app.screen_stack)
        waiting = {WATCH, ADVICE, *([ACTION] if is_asked else [])}
        works = any(not w.is_finished and w.group not in waiting for w in self.app.workers)
        # Textual holds back painting for a moment after a change of tab.
        return works or bool(self.app._batch_count)


def _event(key: str) -> Key:
    """From a character, or from Textual's name for a key."""
    if len(key) > 1:
        return Key(key, key_to_character(key))
    return Key(key if key.isalnum() else _character_to_key(key), key)


@asynccontextmanager
async def running_app(
    request: Request, size: tuple[int, int] = (140, 44), saved: SavedReport | None = None
) -> AsyncIterator[Person]:
    app = Memclean(request, saved)
    try:
        async with app.run_test(size=size) as pilot:
            person = Person(app, pilot)
            await person.wait()
            yield person
    finally:
        app.state.thread.close()
