"""Measure feedback-contradicted on labelled cases: `python -m scripts.evaluation.feedback`."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import click

from memclean.layouts.notes import NOTES
from memclean.model.evidence import Evidence
from memclean.model.sessions import Sessions, Typed
from memclean.model.snapshot import Snapshot, StoreFile
from memclean.rules.feedback.contradicted import FEEDBACK_CONTRADICTED
from memclean.store.store import Store

CASES = Path(__file__).with_name("feedback_cases")
KINDS = (
    "overturned",
    "obeyed",
    "repeated",
    "scolding",
    "mentioned",
    "quoted",
    "asked",
    "exception",
)
_WRITTEN = datetime(2026, 3, 2, tzinfo=UTC)
_NOTE = """---
name: {name}
description: {description}
type: feedback
---
{rule}

**Why:** {why}

**How to apply:** {how}
"""


@dataclass(frozen=True)
class Case:
    name: str
    note: str
    kind: str
    message: str

    def is_reported(self) -> bool:
        later = _WRITTEN + timedelta(days=30)
        note = StoreFile(self.note.encode(), mtime=_WRITTEN.timestamp())
        evidence = Evidence(Sessions(1, (Typed("later", later, self.message),)))
        store = Store(Snapshot({f"{self.name}.md": note}), later, NOTES.classify, evidence)
        return any(FEEDBACK_CONTRADICTED.check(store))


@dataclass(frozen=True)
class Score:
    cases: int
    found: int
    missed: list[Case]
    false_alarms: list[Case]

    @property
    def precision(self) -> float:
        return self.found / (self.found + len(self.false_alarms) or 1)

    @property
    def recall(self) -> float:
        return self.found / (self.found + len(self.missed) or 1)

    def __str__(self) -> str:
        return (
            f"{self.cases} cases, {self.found + len(self.missed)} of them contradictions: "
            f"precision {self.precision:.0%} ({self.found}/{self.found + len(self.false_alarms)}), "
            f"recall {self.recall:.0%} ({self.found}/{self.found + len(self.missed)})"
        )


def cases_in(path: Path) -> Iterator[Case]:
    for note in tomllib.loads(path.read_text(encoding="utf-8"))["notes"]:
        for kind in KINDS:
            for message in note.get(kind, ()):
                yield Case(note["name"], _NOTE.format_map(note), kind, message)


def score(path: Path) -> Score:
    outcomes = [(case, case.kind == "overturned", case.is_reported()) for case in cases_in(path)]
    return Score(
        cases=len(outcomes),
        found=sum(is_true and is_reported for _, is_true, is_reported in outcomes),
        missed=[case for case, is_true, is_reported in outcomes if is_true and not is_reported],
        false_alarms=[
            case for case, is_true, is_reported in outcomes if is_reported and not is_true
        ],
    )


def measure() -> dict[str, Score]:
    """By the name of each set of cases."""
    return {path.stem: score(path) for path in sorted(CASES.glob("*.toml"))}


@click.command(help=__doc__)
@click.option("--errors", metavar="SET", help="Also list the cases of this set that go wrong.")
def main(errors: str | None) -> None:
    for name, result in measure().items():
        click.echo(f"{name}: {result}")
        for case in [*result.missed, *result.false_alarms] if name == errors else ():
            click.echo(f"  {case.kind}, {case.name}: {case.message}")


if __name__ == "__main__":
    main()
