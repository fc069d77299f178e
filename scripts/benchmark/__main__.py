"""Time memclean beside its peers, and print Markdown tables: `python -m scripts.benchmark`."""

import os
import platform
from collections.abc import Callable
from pathlib import Path

import click

from scripts.benchmark import cold, repairs, transcripts

_PARTS = ("peers", "scaling", "re-audit", "recovery", "transcripts")


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS))
@click.option(
    "--notes",
    "sizes",
    multiple=True,
    default=(100, 1_000, 10_000),
    type=click.IntRange(min=100),
    show_default=True,
    help="A size of store; may be repeated.",
)
@click.option(
    "--patience", default=30.0, show_default=True, help="Seconds until a peer is stopped."
)
@click.option("--megabytes", default=1000, show_default=True, help="The size of the transcripts.")
@click.option(
    "--real",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of real stores, whose notes the peers are also timed on.",
)
def main(
    parts: tuple[str, ...],
    sizes: tuple[int, ...],
    patience: float,
    megabytes: int,
    real: Path | None,
) -> None:
    click.echo(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    work: tuple[Callable[[], None], ...] = (
        lambda: cold.beside_peers(sizes, patience, real),
        lambda: cold.scaling(sizes),
        lambda: repairs.re_audit(sizes),
        repairs.state_recovery,
        lambda: transcripts.print_timings(megabytes),
    )
    for name, part in zip(_PARTS, work, strict=True):
        if not parts or name in parts:
            part()


if __name__ == "__main__":
    main()
