"""The tools that are timed, and how one run is measured."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click
from msgspec import Struct

from scripts.benchmark.home import CANARY, Site
from scripts.benchmark.stores import NOW

_HERE = Path(__file__).resolve().parent
LONG_PATIENCE = 600
_MOST_RUNS = 7
_ENOUGH_SECONDS = 25


class Tool(Struct, frozen=True):
    name: str
    command: tuple[str, ...]
    """`{store}` stands for the store. It runs in the project's folder."""
    install: str = ""

    @property
    def is_installed(self) -> bool:
        return shutil.which(self.command[0]) is not None


MEMCLEAN_COMMAND = (sys.executable, "-m", "memclean")
_AUDIT = (*MEMCLEAN_COMMAND, "audit", "{store}", "--no-sessions", f"--now={NOW}")
MEMCLEAN = Tool("memclean", _AUDIT)
MEMCLEAN_JSON = Tool("memclean, JSON with every diff", (*_AUDIT, "--format=json"))
MEMCLEAN_SAVING = Tool("memclean, snapshot and saved report", (*_AUDIT, "--save=report.json"))
PEERS = (
    Tool(
        "memory-lint",
        ("memory-lint", "--config", str(_HERE / "memory-lint.yaml"), "--corpus-root", "{store}"),
        "pipx install memory-lint==0.1.0",
    ),
    Tool(
        "claude-memory-lint", ("cml", "check", "{store}"), "pipx install claude-memory-lint==0.4.0"
    ),
    Tool("sleepsweet", ("sleepsweet", "run", "--json"), "pipx install sleepsweet==0.3.1"),
    Tool(
        "ctxlint",
        ("ctxlint", "--session-only", "--format", "json"),
        "npm install --global @yawlabs/ctxlint@0.14.1",
    ),
)


class Run(Struct, frozen=True, order=True):
    seconds: float
    megabytes: float
    finished: bool

    def __str__(self) -> str:
        if not self.finished:
            return f"stopped at {self.seconds:.0f} s"
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def best_run(tool: Tool, site: Site, patience: float = LONG_PATIENCE) -> Run:
    return best_runs({tool: patience}, site)[tool]


def best_runs(patience: dict[Tool, float], site: Site) -> dict[Tool, Run]:
    """The fastest of a few cold runs; a slow tool gets fewer.

    The tools take turns, so that a slow spell of the machine hits them alike.
    """
    runs: dict[Tool, list[Run]] = {tool: [] for tool in patience}
    for _ in range(_MOST_RUNS):
        for tool, so_far in runs.items():
            if sum(run.seconds for run in so_far) < _ENOUGH_SECONDS:
                so_far.append(_cold_run(tool, site, patience[tool]))
    return {tool: min(some) for tool, some in runs.items()}


def _cold_run(tool: Tool, site: Site, patience: float) -> Run:
    command = [word.replace("{store}", str(site.store)) for word in tool.command]
    run, said = measured(command, site.project, patience)
    if run.finished and CANARY not in said:
        raise click.ClickException(f"{tool.name} did not process the store:\n{said[-2000:]}")
    return run


def measured(command: list[str], folder: Path, patience: float = LONG_PATIENCE) -> tuple[Run, str]:
    """One run of a command, with all that it printed."""
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "output")
        figures = subprocess.check_output(
            [sys.executable, "-IS", _HERE / "launcher.py", str(patience), output, *command],
            cwd=folder,
            env=_environment(scratch),
        )
        seconds, peak, finished = map(float, figures.split())
        return Run(seconds, peak / 10**6, bool(finished)), output.read_text("utf-8", "replace")


def _environment(scratch: str) -> dict[str, str]:
    """No run sees an earlier run's caches. Bytecode is kept, as it is in an installed package."""
    folders = ("XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "MEMCLEAN_STATE_DIR")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return {**inherited, **dict.fromkeys(folders, scratch), "PYTHONPATH": str(_HERE.parents[1])}
