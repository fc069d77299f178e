"""Shares, and the Markdown tables that show them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Share(NamedTuple):
    part: int
    whole: int

    def __str__(self) -> str:
        if not self.whole:
            return "none"
        return f"{self.part / self.whole:.0%} ({self.part}/{self.whole})"


def share(outcomes: Iterable[bool]) -> Share:
    counted = list(outcomes)
    return Share(sum(counted), len(counted))


class Section(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    remarks: Sequence[str] = ()

    def __str__(self) -> str:
        rows = [self.columns, ["---"] * len(self.columns), *self.rows]
        table = "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)
        return "\n\n".join([f"## {self.title}", table, *self.remarks])


def mistakes(name: str, wrong: Iterable[str]) -> list[str]:
    """A remark that lists them, if there are any."""
    items = "\n".join(f"- {' '.join(item.split())}" for item in wrong)
    return [f"Wrong in {name}:\n\n{items}"] if items else []
