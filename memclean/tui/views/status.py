"""What the bars of every tab say about the review."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from memclean.model.finding import Severity
from memclean.model.outcome import Outcome
from memclean.report import phrases
from memclean.review.review import Review
from memclean.review.verdict import unchecked_feedback
from memclean.store.index_load import Load
from memclean.tui.views.rows import Rows, said, words

_OUTCOME_STYLES = {
    Outcome.COMPLETE: "good",
    Outcome.NON_CONVERGED: "warning",
    Outcome.BLOCKED: "critical",
}


class Status(NamedTuple):
    title: Text = Text("memclean", "heading")
    load: Load | None = None
    outcome: Text = Text()
    tally: Text = Text()
    notices: Sequence[tuple[str, Severity]] = ()

    @property
    def notice_rows(self) -> Rows:
        return [said(text, level, f"{phrases.SYMBOLS[level]} ") for text, level in self.notices]


def status_of(review: Review) -> Status:
    """Goes through the store and looks at the disk, so it is not for the screen's thread."""
    load = review.load
    outcome = review.verdict.outcome
    verdict = Text(outcome, _OUTCOME_STYLES[outcome])
    return Status(_title(review), load, verdict, _tally(review), _notices(review))


def _title(review: Review) -> Text:
    at = review.location
    name = (at.project or at.root).name + (f"/{at.agent}" if at.agent else "")
    facts = [phrases.size_line(review.store)]
    facts += [] if review.layout.name == "notes" else [f"layout {review.layout.name}"]
    facts += [f"snapshot {review.snapshot_id[:6]}"] if review.snapshot_id else []
    return Text.assemble(words(name, "heading"), (" · " + " · ".join(facts), "quiet"))


def _tally(review: Review) -> Text:
    applied = sum(decision.applied for decision in review.decisions)
    counts = {"applied": applied, "kept": len(review.audit.kept)}
    parts = [f"{count:,} {label}" for label, count in counts.items() if count]
    return Text(" · ".join([*parts, f"{len(review.audit.findings):,} open"]), "quiet")


def _notices(review: Review) -> list[tuple[str, Severity]]:
    lines = review.notices()
    if not review.request.no_sessions and unchecked_feedback(review.audit):
        lines.append("No transcripts to check feedback against. W goes on without them.")
    if review.store.evidence.layout.needs_threshold:
        lines.append("Press T to say from which age a temp file counts as abandoned.")
    failure = review.failure or review.audit.failure
    warnings = [(line, Severity.WARNING) for line in lines]
    return [(failure, Severity.CRITICAL), *warnings] if failure else warnings
