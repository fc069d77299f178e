"""stray-file: a temp file in a record store, with its verdict."""

from collections.abc import Iterator, Sequence

from memclean.edits.offer import Offer
from memclean.layouts.records.facts import facts_of, threshold_of
from memclean.layouts.records.file_format import POLICY, session_id
from memclean.layouts.records.fixes.publish_stray import publish_offer
from memclean.layouts.records.verdict import Action, Judgement, StrayVerdict, judgements
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules import strays
from memclean.rules.strays.compare import surplus_clues
from memclean.rules.strays.fixes.remove_stray import remove_stray_offer
from memclean.rules.strays.stray_file import OLDER_THAN
from memclean.store.store import Store
from memclean.text.wording import clipped, span_of


def _check(store: Store) -> Iterator[Finding[Action]]:
    found = store.derived(judgements).items()
    only_copies_first = sorted(found, key=lambda stray: stray[1].action is not Action.PUBLISH)
    for path, judged in only_copies_first:
        yield STRAY_FILE.finding(
            path,
            f"{judged.verdict.capitalize()}: {judged.reason}.",
            Severity.INFO if judged.verdict in (StrayVerdict.LIVE, StrayVerdict.FOREIGN) else None,
            key=judged.verdict.value,
            related=(judged.counterpart,) if judged.counterpart else (),
            passages=judged.comparison.passages if judged.comparison else None,
            evidence=tuple(_clues(store, path, judged)),
        ).carrying(judged.action)


def _clues(store: Store, path: str, judged: Judgement) -> Iterator[Clue]:
    yield Clue(judged.verdict.value, "verdict")
    if kind := facts_of(store).places.kind_of(path):
        yield Clue(f"A {kind}", "its name")
    if judged.age is not None and judged.age >= 0:
        yield Clue(f"Last written {span_of(judged.age)} ago", "file time")
    if threshold := threshold_of(store):
        source = "as you set it" if OLDER_THAN.value(store.settings) else POLICY
        yield Clue(f"Abandoned after {span_of(threshold)}", source)
    temp = store.documents.get(path)
    if temp and (session := session_id(temp)):
        yield Clue(clipped(session, 100), "session_id")
    if temp and judged.comparison:
        yield from surplus_clues(temp, judged.comparison)


def _plan(store: Store, findings: Sequence[Finding[Action]]) -> Iterator[Offer]:
    yield from (publish_offer(store, f) for f in findings if f.data is Action.PUBLISH)
    if removable := [finding for finding in findings if finding.data is Action.REMOVE]:
        yield remove_stray_offer(removable)


STRAY_FILE = strays.STRAY_FILE.variant(_check, _plan)
