"""Print figures as Markdown, a row as soon as it is measured."""

from collections.abc import Iterable, Sequence

import click


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    click.echo(f"\n### {title}\n\n{_row(header)}\n{_row(['---'] * len(header))}")
    for row in rows:
        click.echo(_row(row))


def _row(cells: Sequence[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"
