"""The commands that are timed, and the CPU time that they take."""

import os
import resource
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from msgspec import Struct

from memclean.system.folders import home_variables

_HERE = Path(__file__).resolve().parent
THIS_MEMCLEAN = ("env", f"PYTHONPATH={_HERE.parents[1]}", sys.executable, "-m", "memclean")


class Job(Struct, frozen=True):
    """One command on one store."""

    command: tuple[str, ...]
    last_line: str
    """Words of the line that ends its output. A run that stopped early lacks them."""
    is_repeat: bool = False
    """Whether it finds the caches that the job before it left."""


def audit(memclean: Sequence[str], store: Path, *, is_repeat: bool = False) -> Job:
    return Job((*memclean, "audit", str(store), "--no-sessions"), "Outcome: ", is_repeat)


def lint(memory_lint: str, store: Path) -> Job:
    config = _HERE / "memory-lint.yaml"
    return Job((memory_lint, "--config", str(config), "--corpus-root", str(store)), " finding")


def best_seconds(jobs: Sequence[Job], runs: int) -> list[float]:
    """Each job's least CPU time. They take turns, so that a slow spell hits them alike."""
    rounds = [_one_round(jobs) for _ in range(runs)]
    return [min(seconds) for seconds in zip(*rounds, strict=True)]


def _one_round(jobs: Sequence[Job]) -> list[float]:
    seconds = []
    with TemporaryDirectory() as homes:
        for number, job in enumerate(jobs):
            if not job.is_repeat:
                home = Path(homes, str(number))
                home.mkdir()
            seconds.append(_cpu_seconds(job, home))
    return seconds


def _cpu_seconds(job: Job, home: Path) -> float:
    environment = {**home_variables(home), "PATH": os.environ["PATH"], "PYTHONUTF8": "1"}
    before = _spent_by_children()
    run = subprocess.run(
        job.command, cwd=home, env=environment, capture_output=True, encoding="utf-8"
    )
    seconds = _spent_by_children() - before
    if run.returncode > 1 or job.last_line not in run.stdout.rstrip().rpartition("\n")[2]:
        said = (run.stdout + run.stderr)[-2000:]
        raise click.ClickException(f"`{' '.join(job.command)}` did not finish:\n{said}")
    return seconds


def _spent_by_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
