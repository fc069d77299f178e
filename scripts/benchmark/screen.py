"""Time the app on a real pseudo-terminal: `python -m scripts.benchmark.screen`."""

import os
import pty
import select
import subprocess
import sys
import termios
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice, takewhile
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from memclean.demo.sandbox import living_in
from scripts.benchmark.stores import store_files, write_files, write_store

_EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("ready")

Empty().run()
"""
_SIZE = (40, 120)
_STARTS = 15
_KEYS = 200
_KEY_GAP_SECONDS = 0.05
_SCREEN_GAP_SECONDS = 0.2
"""More, for a key that brings another screen up."""
_PATIENCE_SECONDS = 120
_FINDINGS = "▾".encode()
_AUDITED = b"non-converged"
_TABS = {b"2": b"What the agent loads", b"1": b"Critical"}
_HELP = {b"?": b"Keys", b"q": b"Findings"}
_CURSOR = "▌".encode()


class Terminal:
    def __init__(self, descriptor: int, started: float, pid: int) -> None:
        self._descriptor, self._started, self.pid = descriptor, started, pid
        self.output = b""

    def seconds_to_show(self, text: bytes) -> float:
        """Since the program was started."""
        self._wait_for(text, 0)
        return time.perf_counter() - self._started

    def seconds_to_paint(self, key: bytes, text: bytes = b"\x1b[") -> float:
        """From the key to the first output after it that holds `text`."""
        self.idle(_KEY_GAP_SECONDS)
        seen, pressed = len(self.output), time.perf_counter()
        os.write(self._descriptor, key)
        self._wait_for(text, seen)
        return time.perf_counter() - pressed

    def idle(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while self._read(end - time.perf_counter()):
            pass

    def _wait_for(self, text: bytes, start: int) -> None:
        end = time.perf_counter() + _PATIENCE_SECONDS
        while self.output.find(text, start) < 0:
            if not self._read(end - time.perf_counter()):
                raise TimeoutError(f"the screen never showed {text!r}")

    def _read(self, seconds: float) -> bool:
        if seconds <= 0 or not select.select([self._descriptor], [], [], seconds)[0]:
            return False
        self.output += os.read(self._descriptor, 1 << 16)
        return True


@contextmanager
def running(*arguments: str) -> Iterator[Terminal]:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, _SIZE)
    with TemporaryDirectory() as home, living_in(Path(home)):
        environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        # An installed memclean has its bytecode, as Textual does.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        started = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=environment,
        )
        try:
            yield Terminal(ours, started, process.pid)
        finally:
            process.kill()
            process.wait()
            os.close(ours)
            os.close(theirs)


def _app(store: Path) -> tuple[str, ...]:
    return ("-m", "memclean", str(store), "--no-sessions")


def _start(arguments: Sequence[str], *texts: bytes) -> list[float]:
    with running(*arguments) as terminal:
        return [terminal.seconds_to_show(text) for text in texts]


def _spread(seconds: Sequence[float]) -> str:
    p95 = quantiles(seconds, n=20, method="inclusive")[-1]
    figures = {"median": median(seconds), "p95": p95, "worst": max(seconds)}
    return ", ".join(f"{figure * 1e3:.0f} ms {name}" for name, figure in figures.items())


def first_screen(folder: Path) -> Iterator[tuple[str, str]]:
    app = _app(write_store(folder / "100", 100))
    starts = [
        (*_start(("-c", _EMPTY_APP), b"ready"), *_start(app, _FINDINGS, _AUDITED))
        for _ in range(_STARTS)
    ]
    empty, first, whole = map(median, zip(*starts, strict=True))
    yield "An empty Textual app", f"{empty:.2f} s"
    yield "100 notes: first screen with findings", f"{first:.2f} s ({first / empty:.1f}x)"
    yield "100 notes: all findings", f"{whole:.2f} s ({whole / empty:.1f}x)"


def large_store(folder: Path) -> Iterator[tuple[str, str]]:
    app = _app(write_store(folder / "10000", 10_000))
    with running(*app) as terminal:
        stages = {
            "first screen": b"Findings",
            "first findings": _FINDINGS,
            "all findings": _AUDITED,
        }
        for stage, text in stages.items():
            yield f"10,000 notes: {stage}", f"{terminal.seconds_to_show(text):.2f} s"
        yield "10,000 notes: a key in the findings", _spread(list(islice(_moves(terminal), _KEYS)))
        for name, keys in (("changing tabs", _TABS), ("opening or closing the help", _HELP)):
            yield (
                f"10,000 notes: {name}",
                _spread(list(islice(_switches(terminal, keys), _KEYS // 4))),
            )
        yield "10,000 notes: peak memory after a group", _memory_after_a_group(terminal)
    with running(*app) as terminal:
        terminal.seconds_to_show(_FINDINGS)
        waits = takewhile(lambda _: _AUDITED not in terminal.output, _moves(terminal))
        yield "10,000 notes: a key while the audit runs", _spread(list(waits))
    with running(*app) as terminal:
        terminal.seconds_to_show(b"Findings")
        waits = takewhile(lambda _: _AUDITED not in terminal.output, _switches(terminal, _HELP))
        yield "10,000 notes: opening or closing the help while it runs", _spread(list(waits))


def _memory_after_a_group(terminal: Terminal) -> str:
    """Undoes it again, for the runs that follow."""
    for key, text in ((b"a", b"Resolves"), (b"y", b"1 applied")):
        terminal.seconds_to_paint(key, text)
    status = Path(f"/proc/{terminal.pid}/status").read_text()
    peak = int(status.partition("VmHWM:")[2].split()[0]) * 1024
    for key, text in ((b"u", b"Undo"), (b"y", b"2 applied")):
        terminal.seconds_to_paint(key, text)
    return f"{peak / 10**6:.0f} MB"


def _moves(terminal: Terminal) -> Iterator[float]:
    for key in cycle([b"j"] * 5 + [b"k"] * 5):
        yield terminal.seconds_to_paint(key, _CURSOR)


def _switches(terminal: Terminal, texts: dict[bytes, bytes]) -> Iterator[float]:
    """Back and forth between two screens, given each one's key and what it says."""
    for key, text in cycle(texts.items()):
        terminal.idle(_SCREEN_GAP_SECONDS)
        yield terminal.seconds_to_paint(key, text)


def large_note(folder: Path) -> Iterator[tuple[str, str]]:
    text = "\n".join(store_files(500).values())[: 1 << 20]
    files = {"MEMORY.md": "- [Large](large.md) — 1 MB\n", "large.md": text.removeprefix("# Memory")}
    with running(*_app(write_files(folder / "large", files))) as terminal:
        terminal.seconds_to_show(b"snapshot ")
        terminal.seconds_to_paint(b"3", b"Written")
        terminal.idle(1)
        for name, key in (("a line", b"j"), ("a page", b"\x1b[6~")):
            yield (
                f"A 1 MB note: scrolling {name}",
                _spread([terminal.seconds_to_paint(key) for _ in range(_KEYS)]),
            )


def main() -> None:
    print("| On a 120x40 terminal | Result |\n|---|---|")
    with TemporaryDirectory() as folder:
        for part in (first_screen, large_store, large_note):
            for what, time_taken in part(Path(folder)):
                print(f"| {what} | {time_taken} |", flush=True)


if __name__ == "__main__":
    main()
