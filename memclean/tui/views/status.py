"""What the bars of every tab say about the review."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from memclean.layouts.catalogue import DEFAULT_LAYOUT
from memclean.model.errors import Outcome
from memclean.model.finding import Severity
from memclean.report import phrases
from memclean.report.gain import to_do
from memclean.store.index_load import Load
from memclean.text.shown import shown
from memclean.text.wording import clipped
from memclean.tui.keys import key_for
from memclean.tui.views.rows import Rows, said, words
from memclean.workflow.advice import invitation, is_worked_off
from memclean.workflow.gain import tokens_of
from memclean.workflow.verdict import unchecked_feedback
from memclean.workflow.workflow import Workflow

_LONGEST_NAME = 18
"""So that what is left to do still shows at 80 columns."""


class Status(NamedTuple):
    title: Text = Text("memclean", "heading")
    load: Load | None = None
    tokens: tuple[int, int] = (0, 0)
    """What loads in every conversation: at the start of the review, and now."""
    tally: Text = Text()
    notices: Sequence[tuple[str, Severity]] = ()

    @property
    def notice_rows(self) -> Rows:
        return [said(text, level, f"{phrases.SYMBOLS[level]} ") for text, level in self.notices]


def status_of(workflow: Workflow) -> Status:
    """Goes through the store and looks at the disk, so it is not for the screen's thread."""
    tokens = tokens_of(workflow.first_audit), tokens_of(workflow.audit)
    return Status(_title(workflow), workflow.load, tokens, _tally(workflow), _notices(workflow))


def _title(workflow: Workflow) -> Text:
    at = workflow.location
    name = (at.project or at.root).name + (f"/{at.agent}" if at.agent else "")
    facts = [phrases.size_line(workflow.store)]
    facts += (
        [] if workflow.layout.name == DEFAULT_LAYOUT.name else [f"layout {workflow.layout.name}"]
    )
    facts += [f"snapshot {workflow.snapshot_id[:6]}"] if workflow.snapshot_id else []
    title = words(clipped(shown(name), _LONGEST_NAME), "heading")
    return Text(" · ", "quiet").join([title, _to_do(workflow), words(" · ".join(facts), "quiet")])


def _to_do(workflow: Workflow) -> Text:
    """Green only when nothing is open and everything could be checked."""
    if workflow.failure or workflow.audit.failure:
        return Text("stopped", "critical")
    if parts := to_do(workflow.audit.findings):
        return Text(", ", "quiet").join(Text(part, level) for level, part in parts.items())
    if workflow.verdict.outcome is Outcome.COMPLETE:
        return Text("nothing left to do", "good")
    return Text("not everything was checked", "warning")


def _tally(workflow: Workflow) -> Text:
    applied = sum(decision.applied for decision in workflow.decisions)
    counts = {"applied": applied, "kept": len(workflow.audit.kept)}
    parts = [f"{count:,} {label}" for label, count in counts.items() if count]
    return Text(" · ".join(parts), "quiet")


def _notices(workflow: Workflow) -> list[tuple[str, Severity]]:
    lines = workflow.notices()
    if not workflow.request.no_sessions and unchecked_feedback(workflow.audit):
        key = key_for("waive_sessions")
        lines.append(f"No transcripts to check feedback against. {key} goes on without them.")
    if option := workflow.store.evidence.layout.awaited:
        lines.append(f"Press {key_for('layout_options')} to set the {option.title.lower()}.")
    failure = workflow.failure or workflow.audit.failure
    warnings = [(line, Severity.WARNING) for line in lines]
    # Only in the review that finished them, so that a person who wants no more is left in peace.
    now, first = workflow.audit, workflow.first_audit
    has_news = now.store.evidence.opinions.given != first.store.evidence.opinions.given
    if is_worked_off(now) and (has_news or not is_worked_off(first)):
        warnings.append((invitation(key_for("advise")), Severity.INFO))
    return [(failure, Severity.CRITICAL), *warnings] if failure else warnings
