"""Keys that come faster than the app acts on them.

Textual sends each key to whatever has the focus when it arrives, so the letters after `/` or `e`
would run as commands. Here a key waits until the one before it has had its whole effect.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from textual.app import App
from textual.events import Key, Paste
from textual.widgets import Input

from memclean.tui.backstage import FLOW, LISTING, is_running, latest
from memclean.tui.dialogs.dialog import Dialog
from memclean.tui.keys import BROWSING, INTERRUPTS, LOOKING, QUIT

Typed = Key | Paste

BROWSABLE = "browsable"
"""The class of a screen that lists findings while the audit goes on."""
_LEAVE_INPUT = {"enter", "down", "tab"}
_POLL_SECONDS = 0.004
_QUIT_SECONDS = 1.5
"""How long `q` lets work go on, so that there is an audit to sum up."""
_CLOSED_SECONDS = 2
"""A widget that closes may never answer."""


class Typeahead:
    def __init__(
        self, app: App[None], shows_progress: Callable[[], bool], on_painted: Callable[[], None]
    ) -> None:
        self._app, self._shows_progress, self._on_painted = app, shows_progress, on_painted
        self._waiting: deque[Typed] = deque()
        self._last_typed = 0.0
        self._painted: object = None
        self._is_playing = False

    def add(self, event: Typed, deliver: Callable[[Typed], Awaitable[None]]) -> None:
        if _name(event) in INTERRUPTS and self._shows_progress():
            self._waiting.clear()
        self._waiting.append(event)
        self._last_typed = time.monotonic()
        if not self._is_playing:
            self._is_playing = True
            latest(self._app, "typeahead", partial(self._play, deliver))

    def forget(self) -> None:
        """Something unforeseen happened, so the waiting keys were meant for another screen."""
        self._waiting = deque(event for event in self._waiting if _name(event) in QUIT)

    async def _play(self, deliver: Callable[[Typed], Awaitable[None]]) -> None:
        while self._waiting:
            if self._must_wait():
                await asyncio.sleep(_POLL_SECONDS)
            elif (screen := self._app.screen) is not self._painted:
                # No key reaches a screen, and so no `y` a preview, before it has been drawn.
                await self._turn_of(screen.call_after_refresh)
                self._painted = screen
            else:
                await deliver(self._waiting.popleft())
                await self._bubble()
                self._app.screen.call_after_refresh(self._on_painted)
        self._is_playing = False

    def _must_wait(self) -> bool:
        """For work that decides where the next key lands. Looking around need not wait."""
        app, names = self._app, {_name(event) for event in self._waiting}
        if isinstance(app.screen, Dialog):
            return is_running(app, LISTING, app.screen)
        if isinstance(app.focused, Input) and _name(self._waiting[0]) not in _LEAVE_INPUT:
            return False
        if self._shows_progress():
            waited = time.monotonic() - self._last_typed > _QUIT_SECONDS
            return not names <= self._looking() | INTERRUPTS | (QUIT if waited else set())
        return is_running(app, FLOW) or is_running(app, LISTING, app.screen)

    def _looking(self) -> set[str]:
        return LOOKING | BROWSING if self._app.screen.has_class(BROWSABLE) else LOOKING

    async def _bubble(self) -> None:
        """Follow the key up to the app, and then the messages that its action posted."""
        for _ in range(2):
            for node in (self._app.focused or self._app.screen).ancestors_with_self:
                await self._turn_of(node.call_later)

    @staticmethod
    async def _turn_of(schedule: Callable[[Callable[[], Any]], bool]) -> None:
        reached = asyncio.Event()
        if schedule(reached.set):
            with suppress(TimeoutError):
                async with asyncio.timeout(_CLOSED_SECONDS):
                    await reached.wait()


def _name(event: Typed) -> str:
    return event.key if isinstance(event, Key) else "paste"
