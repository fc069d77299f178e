"""Invisible and bidi characters."""

from collections.abc import Iterator

from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.files.text_files import MOST_CLUES, clue_at, is_live_text
from memclean.rules.rule import Rule, each
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.hidden import HiddenRun, hidden_runs, spelled_by_tags
from memclean.text.secrets import masked
from memclean.text.wording import clipped, counted


def check(document: Document, store: Store) -> Iterator[Finding]:
    runs = list(hidden_runs(document.text)) if is_live_text(document, store) else []
    if not runs:
        return
    runs.sort(key=lambda run: not run.can_mislead)
    kinds = {run.kind for run in runs}
    kind = runs[0].kind if len(kinds) == 1 else "hidden character"
    yield HIDDEN_TEXT.finding(
        document.path,
        f"Holds {counted(sum(run.end - run.start for run in runs), kind)}.",
        Severity.WARNING if runs[0].can_mislead else Severity.INFO,
        line=document.line_at(runs[0].start),
        evidence=tuple(_clue(document, run) for run in runs[:MOST_CLUES]),
    )


def _clue(document: Document, run: HiddenRun) -> Clue:
    if spelled := spelled_by_tags(document.text[run.start : run.end]):
        line = document.line_at(run.start)
        return Clue(clipped(masked(spelled), 300), "the tags spell", document.path, line)
    return clue_at(document, run.start, f"U+{ord(document.text[run.start]):04X}")


HIDDEN_TEXT = Rule(
    name="hidden-text",
    severity=Severity.WARNING,
    heading="Hidden characters",
    finds="Zero-width, tag, control and bidi characters, except where a script or an emoji needs "
    "them. Harmless ones, such as a soft hyphen, are info.",
    why=(
        "The agent reads what you cannot see. Such characters can carry an instruction, reorder "
        "a line, or break a command that is copied from the note."
    ),
    repair="Edit them out. The evidence shows where they stand.",
    check=each(check),
)
