"""relative-date and past-date: a project note of one sentence."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from memclean.model.finding import Severity
from memclean.rules.stale.past_date import PAST_DATE
from memclean.rules.stale.relative_date import RELATIVE_DATE
from scripts.evaluation.figures import Section, mistakes, share
from scripts.evaluation.stores import note_file, rows_in, store_of

CASES = Path(__file__).with_name("date_cases")
_NONE = "none"


class Outcome(NamedTuple):
    sentence: str
    wanted: str
    warned: str


def outcomes_in(path: Path) -> Iterator[Outcome]:
    for wanted, sentence in rows_in(path, "warning", "sentence"):
        store = store_of(note_file("note", "A note", "project", sentence))
        findings = (f for rule in (RELATIVE_DATE, PAST_DATE) for f in rule.check(store))
        warned = next((f.rule for f in findings if f.severity is Severity.WARNING), _NONE)
        yield Outcome(sentence, wanted, warned)


def section(errors: str | None) -> Section:
    sets = {path.stem: list(outcomes_in(path)) for path in sorted(CASES.glob("*.tsv"))}
    rows = [
        (
            name,
            len(cases),
            share(case.warned == case.wanted for case in cases if case.warned != _NONE),
            share(case.warned == case.wanted for case in cases if case.wanted != _NONE),
        )
        for name, cases in sets.items()
    ]
    cases = sets.get(errors or "", ())
    wrong = (f"{case.wanted}: {case.sentence}" for case in cases if case.warned != case.wanted)
    columns = ("Sentences", "Cases", "Precision", "Recall")
    return Section("Dates", columns, rows, mistakes(str(errors), wrong))
