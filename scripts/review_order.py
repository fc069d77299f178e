"""Measure how early the review shows the notes that owners went on to remove or correct.

CLEANUPS is a table with the columns "repository", "store path", "parent commit", "file" and
"fate". Each REPOSITORY is a clone with its history. Its path must hold the name that the table
gives it, with any sign for the slash: owner+name. None is written to.
"""

import csv
import re
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from os import environ
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import click

from memclean.system.folders import home_variables
from memclean.workflow.note_queue import last_used, reasons_against, urgency_of
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow

Scores = Mapping[str, tuple[float, ...]]
"""By note. A higher one comes up earlier."""


class Cleanup(NamedTuple):
    fates: dict[str, str]
    """By note, for those that the clean-up touched."""
    orders: dict[str, Scores]


def shares_behind(scores: Scores, wanted: set[str], others: set[str]) -> list[float]:
    """For each wanted note, the share of the others that come later. A tie counts half."""
    return [
        sum((scores[note] > scores[o]) + (scores[note] >= scores[o]) for o in others)
        / (2 * len(others))
        for note in wanted
        if others
    ]


def orders_at(repository: Path, commit: str, store: str) -> dict[str, Scores]:
    """Audit the store as it stood at a commit, and on that day."""
    with TemporaryDirectory() as scratch:
        checkout, home = Path(scratch, "project"), Path(scratch, "home")
        _git(Path(scratch), "clone", "--shared", "--no-checkout", str(repository), "project")
        _git(checkout, "checkout", "--detach", commit)
        day = datetime.fromisoformat(_git(checkout, "log", "-1", "--format=%cI"))
        with patch.dict(environ, {"PATH": environ["PATH"], **home_variables(home)}, clear=True):
            request = Request(str(checkout / store), no_sessions=True, now=day)
            audit = Workflow(request, may_write=False).audit
    reasons, notes = reasons_against(audit), audit.store.memories
    return {
        "Evidence": {n.path: urgency_of(audit.store, n, reasons[n.path]) for n in notes},
        "Age": {note.path: (-last_used(audit.store, note),) for note in notes},
    }


def _git(folder: Path, *arguments: str) -> str:
    run = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, text=True)
    if run.returncode:
        raise click.ClickException(f"git {' '.join(arguments)} failed: {run.stderr.strip()}")
    return run.stdout.strip()


def _row(label: str, cleanups: Iterable[Cleanup], is_wanted: Callable[[str], bool]) -> str:
    shares: dict[str, list[float]] = {"Evidence": [], "Age": []}
    for fates, orders in cleanups:
        for order, scores in orders.items():
            wanted = {note for note in scores if note in fates and is_wanted(fates[note])}
            shares[order] += shares_behind(scores, wanted, scores.keys() - fates.keys())
    cells = [f"{sum(some) / len(some):.2f}" if some else "-" for some in shares.values()]
    return f"| {label} | {len(shares['Age'])} | {' | '.join(cells)} |"


def _words(name: str) -> str:
    return re.sub(r"[\W_]+", " ", f" {name} ").lower()


@click.command(help=__doc__)
@click.argument("cleanups", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument(
    "repositories",
    metavar="REPOSITORY...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
)
def main(cleanups: Path, repositories: tuple[Path, ...]) -> None:
    fates: dict[tuple[str, str, str], dict[str, str]] = defaultdict(dict)
    try:
        for row in csv.DictReader(cleanups.read_text("utf-8-sig").splitlines(), delimiter="\t"):
            key = row["repository"], row["parent commit"], row["store path"]
            fates[key][row["file"]] = row["fate"]
    except KeyError as column:
        raise click.UsageError(f"{cleanups} has no column {column}.") from None
    audited = []
    for (name, commit, store), touched in fates.items():
        if clone := next((r for r in repositories if _words(name) in _words(str(r))), None):
            audited.append(Cleanup(touched, orders_at(clone, commit, store)))
    click.echo(f"AUC against the untouched notes, in {len(audited)} of {len(fates)} clean-ups.\n")
    click.echo("| Notes | Count | By evidence | By age |\n| --- | --- | --- | --- |")
    click.echo(_row("Removed", audited, lambda fate: fate != "corrected"))
    click.echo(_row("Corrected", audited, lambda fate: fate == "corrected"))
    click.echo(_row("Both", audited, lambda _: True))


if __name__ == "__main__":
    main()
