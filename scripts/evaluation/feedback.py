"""feedback-contradicted: a note, and one message typed a month after it."""

import tomllib
from collections.abc import Iterable, Iterator
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from memclean.model.evidence import Evidence
from memclean.model.sessions import Sessions, Typed
from memclean.rules.feedback.feedback_contradicted import FEEDBACK_CONTRADICTED
from memclean.store.store import Store
from scripts.evaluation.figures import Section, Share, mistakes, share
from scripts.evaluation.stores import WRITTEN, Files, note_file, store_of

CASES = Path(__file__).with_name("feedback_cases")
_OVERTURNED = "overturned"
_BODY = "{rule}\n\n**Why:** {why}\n\n**How to apply:** {how}"


class Case(NamedTuple):
    files: Files
    kind: str
    message: str


class Outcome(NamedTuple):
    kind: str
    message: str
    is_reported: bool


def cases_in(path: Path) -> Iterator[Case]:
    """Each list in a note's table holds messages of one kind."""
    for note in tomllib.loads(path.read_text("utf-8"))["notes"]:
        files = note_file(note["name"], note["description"], "feedback", _BODY.format_map(note))
        for kind, messages in note.items():
            if isinstance(messages, list):
                yield from (Case(files, kind, message) for message in messages)


def outcomes_in(path: Path) -> Iterator[Outcome]:
    for files, kind, message in cases_in(path):
        yield Outcome(kind, message, bool(contradicted(store_of(files), message)))


def contradicted(store: Store, message: str) -> list[str]:
    """The notes that the message is said to overturn."""
    typed = Typed("later", WRITTEN + timedelta(days=30), message)
    heard = store.revised(evidence=Evidence(Sessions(1, (typed,))))
    return [finding.path for finding in FEEDBACK_CONTRADICTED.check(heard)]


def stray_alarms(path: Path) -> Share:
    """With all of the set's notes in one store: the messages that accuse another note."""
    cases = list(cases_in(path))
    store = store_of({name: file for case in cases for name, file in case.files.items()})
    return share(bool({*contradicted(store, case.message)} - {*case.files}) for case in cases)


def precision(outcomes: Iterable[Outcome]) -> Share:
    return share(one.kind == _OVERTURNED for one in outcomes if one.is_reported)


def recall(outcomes: Iterable[Outcome]) -> Share:
    return share(one.is_reported for one in outcomes if one.kind == _OVERTURNED)


def section(errors: str | None) -> Section:
    sets = {path.stem: list(outcomes_in(path)) for path in sorted(CASES.glob("*.toml"))}
    wrong = (
        f"{one.kind}: {one.message}"
        for one in sets.get(errors or "", ())
        if one.is_reported != (one.kind == _OVERTURNED)
    )
    return Section(
        "Contradicted feedback",
        ("Messages", "Cases", "Precision", "Recall", "Accuse another note"),
        [
            (
                name,
                len(cases),
                precision(cases),
                recall(cases),
                stray_alarms(CASES / f"{name}.toml"),
            )
            for name, cases in sets.items()
        ],
        mistakes(str(errors), wrong),
    )
