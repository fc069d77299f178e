"""Run a command so that it does not outlive the wait for it."""

import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO

from memclean.system.native import for_popen


@contextmanager
def running(
    arguments: Sequence[str],
    folder: str,
    environment: Mapping[str, str],
    streams: tuple[IO[bytes], IO[bytes], IO[bytes]],
) -> Iterator[subprocess.Popen[bytes]]:
    """Start it without a shell. If the block ends first, it is killed with its children."""
    stdin, stdout, stderr = streams
    with subprocess.Popen(
        for_popen(arguments), cwd=folder, env=environment, stdin=stdin, stdout=stdout, stderr=stderr
    ) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                _kill_with_children(process.pid)


def _kill_with_children(pid: int) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                process.kill()
