"""Cold audits, each in a process of its own."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

import click

from scripts.benchmark.home import site_with
from scripts.benchmark.other_layouts import OTHER_LAYOUTS
from scripts.benchmark.stores import KINDS, store_files
from scripts.benchmark.table import print_table
from scripts.benchmark.tools import (
    LONG_PATIENCE,
    MEMCLEAN,
    MEMCLEAN_JSON,
    PEERS,
    Run,
    Tool,
    best_run,
)


def beside_peers(sizes: Sequence[int], patience: float) -> None:
    for peer in PEERS:
        if not peer.is_installed:
            click.echo(f"{peer.name} is not on PATH. To include it: {peer.install}", err=True)
    runs: dict[Tool, list[Run]] = {
        tool: [] for tool in (MEMCLEAN, MEMCLEAN_JSON, *PEERS) if tool.is_installed
    }
    for size in sizes:
        with site_with(store_files(size)) as site:
            for tool, found in runs.items():
                found.append(best_run(tool, site, patience if tool in PEERS else LONG_PATIENCE))
    rows = (
        [tool.name, *(map(_against, found, runs[MEMCLEAN]) if tool in PEERS else found)]
        for tool, found in runs.items()
    )
    print_table("Cold audit", ["Tool", *_notes(sizes)], rows)


def scaling(sizes: Sequence[int]) -> None:
    header = ["Store", *_notes(sizes), "Growth in time"]
    print_table("Cold audit of other stores", header, _scaling_rows(sizes))


def _scaling_rows(sizes: Sequence[int]) -> Iterator[list[object]]:
    kinds: dict[str, Callable[[int], dict[str, str]]] = {
        kind: partial(store_files, kind=kind) for kind in KINDS if kind != "varied"
    }
    for name, files in {**kinds, **OTHER_LAYOUTS}.items():
        runs = []
        for size in sizes:
            with site_with(files(size)) as site:
                runs.append(best_run(MEMCLEAN, site))
        growth = (f"{more.seconds / fewer.seconds:.1f}x" for fewer, more in pairwise(runs))
        yield [name, *runs, ", ".join(growth)]


def _against(run: Run, ours: Run) -> str:
    return f"{run} ({'' if run.finished else 'over '}{run.seconds / ours.seconds:.1f}x)"


def _notes(sizes: Sequence[int]) -> list[str]:
    return [f"{size:,} notes" for size in sizes]
