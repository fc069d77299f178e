"""Time audits of real stores beside memory-lint, and print Markdown tables.

Each STORE is a memory folder, best inside the git checkout of its project. None is written to.
"""

import os
import platform
import shlex
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from msgspec import Struct

from scripts.benchmark.stores import (
    Notes,
    notes_in,
    ten_times_the_bytes,
    ten_times_the_notes,
    write_store,
)
from scripts.benchmark.timing import THIS_MEMCLEAN, Job, audit, best_seconds, lint

Row = dict[str, str]
"""Each column's heading and cell."""


class Benchmark(Struct, frozen=True):
    stores: Sequence[Path]
    memory_lint: str
    other_memclean: Sequence[str]
    runs: int

    def each_store(self) -> Iterator[Row]:
        for store in self.stores:
            with TemporaryDirectory() as scratch:
                copy = shutil.copytree(store, Path(scratch, "memory"))
                jobs = {
                    "memory-lint": lint(self.memory_lint, copy),
                    "Alone": audit(THIS_MEMCLEAN, copy),
                    "In project": audit(THIS_MEMCLEAN, store),
                    "Again": audit(THIS_MEMCLEAN, store, is_repeat=True),
                }
                if self.other_memclean:
                    jobs["Other, alone"] = audit(self.other_memclean, copy)
                    jobs["Other, in project"] = audit(self.other_memclean, store)
                seconds = self._seconds(jobs)
            yield {**_project(store), **_size(notes_in([store])), **_cells(seconds)}

    def evidence(self) -> Iterator[Row]:
        """What the project's files add to an audit, and then what the evidence from git adds."""
        for store in self.stores:
            with TemporaryDirectory() as scratch:
                copy = shutil.copytree(store, Path(scratch, "memory"))
                jobs = [
                    audit(THIS_MEMCLEAN, copy),
                    audit(("env", f"PATH={scratch}", *THIS_MEMCLEAN[1:]), store),
                    audit(THIS_MEMCLEAN, store),
                    audit(THIS_MEMCLEAN, store, is_repeat=True),
                ]
                alone, without_git, first, then = best_seconds(jobs, self.runs)
            added = {
                "Files add": without_git - alone,
                "Git adds at first": first - without_git,
                "Git adds next": then - without_git,
            }
            yield {**_project(store), **_cells({"Alone": alone, **added})}

    def pool(self) -> Iterator[Row]:
        notes = notes_in(self.stores)
        with TemporaryDirectory() as scratch:
            store = write_store(Path(scratch, "memory"), notes)
            jobs = {
                "memory-lint": lint(self.memory_lint, store),
                "memclean": audit(THIS_MEMCLEAN, store),
            }
            if self.other_memclean:
                jobs["Other"] = audit(self.other_memclean, store)
            seconds = self._seconds(jobs)
        ratio = f"{seconds['memclean'] / seconds['memory-lint']:.2f}x"
        yield {**_size(notes), **_cells(seconds), "memclean over memory-lint": ratio}

    def growth(self) -> Iterator[Row]:
        pool = notes_in(self.stores)
        sizes = {
            "The pool": pool,
            "Ten times the notes": ten_times_the_notes(pool),
            "Ten times the bytes": ten_times_the_bytes(pool),
        }
        with TemporaryDirectory() as scratch:
            stores = {name: write_store(Path(scratch, name), sizes[name]) for name in sizes}
            seconds = self._seconds({name: audit(THIS_MEMCLEAN, stores[name]) for name in sizes})
        for name, cell in _cells(seconds).items():
            growth = f"{seconds[name] / seconds['The pool']:.1f}x"
            yield {"Store": name, **_size(sizes[name]), "memclean": cell, "Growth": growth}

    def _seconds(self, jobs: dict[str, Job]) -> dict[str, float]:
        return dict(zip(jobs, best_seconds(list(jobs.values()), self.runs), strict=True))


def _project(store: Path) -> Row:
    def git(*arguments: str) -> str:
        run = subprocess.run(["git", *arguments], cwd=store, capture_output=True, text=True)
        return run.stdout.strip()

    name = Path(git("rev-parse", "--show-toplevel") or store).name
    return {"Project": name, "Commits": f"{int(git('rev-list', '--count', 'HEAD') or 0):,}"}


def _size(notes: Notes) -> Row:
    size = sum(len(text.encode()) for _, text in notes)
    return {"Notes": f"{len(notes):,}", "KB": f"{size / 1000:,.0f}"}


def _cells(seconds: dict[str, float]) -> Row:
    return {heading: f"{figure:.2f}" for heading, figure in seconds.items()}


def _print_table(title: str, rows: Iterator[Row]) -> None:
    click.echo(f"\n## {title}\n")
    for number, row in enumerate(rows):
        if number == 0:
            click.echo(f"| {' | '.join(row)} |\n|{' --- |' * len(row)}")
        click.echo(f"| {' | '.join(row.values())} |")


_TABLES = {
    "stores": Benchmark.each_store,
    "evidence": Benchmark.evidence,
    "pool": Benchmark.pool,
    "growth": Benchmark.growth,
}


@click.command(help=__doc__)
@click.argument(
    "stores",
    metavar="STORE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
)
@click.option("--table", "tables", multiple=True, type=click.Choice(_TABLES), help="Only this one.")
@click.option("--runs", default=5, type=click.IntRange(min=1), help="Best of so many. Default: 5.")
@click.option("--memory-lint", default="memory-lint", metavar="PROGRAM", help="If not on PATH.")
@click.option("--other", default="", metavar="COMMAND", help="Another memclean to compare with.")
def main(
    stores: tuple[Path, ...], tables: tuple[str, ...], runs: int, memory_lint: str, other: str
) -> None:
    other_memclean = shlex.split(other)
    if other_memclean:
        other_memclean[0] = _program(other_memclean[0], "Name a memclean command with --other.")
    if {"stores", "pool"}.intersection(tables or _TABLES):
        memory_lint = _program(memory_lint, "Install it with `pipx install memory-lint==0.1.0`.")
    if not notes_in(stores):
        raise click.UsageError("These folders hold no Markdown notes.")
    benchmark = Benchmark(stores, memory_lint, other_memclean, runs)
    machine = f"{platform.system()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    click.echo(f"Seconds of CPU time, best of {runs}. {machine}.")
    for name in tables or _TABLES:
        _print_table(name.capitalize(), _TABLES[name](benchmark))


def _program(name: str, advice: str) -> str:
    """The full path of a program, since it runs in another folder."""
    if not (path := shutil.which(name)):
        raise click.UsageError(f"There is no program {name}. {advice}")
    return os.path.abspath(path)


if __name__ == "__main__":
    main()
