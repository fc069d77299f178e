"""Cold audits, each in a process of its own."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import click

from scripts.benchmark.home import site_with
from scripts.benchmark.other_layouts import OTHER_LAYOUTS
from scripts.benchmark.stores import KINDS, pooled, store_files
from scripts.benchmark.table import print_table
from scripts.benchmark.tools import (
    LONG_PATIENCE,
    MEMCLEAN,
    MEMCLEAN_JSON,
    MEMCLEAN_SAVING,
    PEERS,
    Run,
    Tool,
    best_run,
    best_runs,
)


def beside_peers(sizes: Sequence[int], patience: float, real: Path | None) -> None:
    for peer in PEERS:
        if not peer.is_installed:
            click.echo(f"{peer.name} is not on PATH. To include it: {peer.install}", err=True)
    tools = dict.fromkeys((MEMCLEAN, MEMCLEAN_JSON, MEMCLEAN_SAVING), float(LONG_PATIENCE))
    tools |= {peer: patience for peer in PEERS if peer.is_installed}
    columns: dict[str, dict[Tool, Run]] = {}
    for title, files in _stores(sizes, real):
        with site_with(files) as site:
            columns[title] = best_runs(tools, site)
    rows = ([tool.name, *(_cell(tool, runs) for runs in columns.values())] for tool in tools)
    print_table("Cold audit", ["Tool", *columns], rows)


def _stores(sizes: Sequence[int], real: Path | None) -> Iterator[tuple[str, dict[str, str]]]:
    yield from zip(_notes(sizes), map(store_files, sizes), strict=True)
    if real:
        files = pooled(real)
        yield f"{len(files) - 1:,} real files", files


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


def _cell(tool: Tool, runs: dict[Tool, Run]) -> str:
    run = runs[tool]
    ratio = f"{'' if run.finished else 'over '}{run.seconds / runs[MEMCLEAN].seconds:.1f}x"
    return f"{run} ({ratio})" if tool in PEERS else str(run)


def _notes(sizes: Sequence[int]) -> list[str]:
    return [f"{size:,} notes" for size in sizes]
