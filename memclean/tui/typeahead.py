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
from textual.command import CommandPalette
from textual.events import Key, Paste
from textual.widgets import Input

from memclean.tui.dialogs.dialog import Dialog
from memclean.tui.keys import LEAVE_APP, LOOKING
from memclean.tui.workers import ACTION, LISTING, is_running, run_exclusive

Typed = Key | Paste

_LEAVE_INPUT = {"enter", "down", "tab"}
_POLL_SECONDS = 0.004
_QUIT_SECONDS = 1.5
"""How long `q` lets work go on, so that there is an audit to sum up."""
_CLOSED_SECONDS = 2
"""A widget that closes may never answer."""


class Typeahead:
    def __init__(self, app: App[None], shows_progress: Callable[[], bool]) -> None:
        self._app, self._shows_progress = app, shows_progress
        self._waiting: deque[Typed] = deque()
        self._last_typed = 0.0
        self._painted: object = None
        self._is_playing = False

    def add(self, event: Typed, deliver: Callable[[Typed], Awaitable[None]]) -> None:
        if _name(event) in _interrupts() and self._shows_progress():
            self._waiting.clear()
        self._waiting.append(event)
        self._last_typed = time.monotonic()
        if not self._is_playing:
            self._is_playing = True
            run_exclusive(self._app, "typeahead", partial(self._play, deliver))

    def forget(self) -> None:
        """Drop the waiting keys: something unforeseen happened, so they were not meant for it."""
        self._waiting = deque(e for e in self._waiting if _name(e) in LEAVE_APP.pressed)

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
        self._is_playing = False

    def _must_wait(self) -> bool:
        """Whether work is under way that decides where the next key lands."""
        app, names = self._app, {_name(event) for event in self._waiting}
        if isinstance(app.screen, Dialog):
            return is_running(app, LISTING, app.screen)
        if isinstance(app.focused, Input) and _name(self._waiting[0]) not in _LEAVE_INPUT:
            return False
        if isinstance(app.screen, CommandPalette):
            return any(not w.is_finished and w.node is app.screen for w in app.workers)
        if self._shows_progress():
            waited = time.monotonic() - self._last_typed > _QUIT_SECONDS
            looking = {name for key in LOOKING for name in key.pressed}
            return not names <= {*looking, *(LEAVE_APP.pressed if waited else _interrupts())}
        return is_running(app, ACTION) or is_running(app, LISTING, app.screen)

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


def _interrupts() -> list[str]:
    """List the keys that quit without waiting behind long work."""
    return [name for name in LEAVE_APP.pressed if name.startswith("ctrl+")]


def _name(event: Typed) -> str:
    return event.key if isinstance(event, Key) else "paste"
