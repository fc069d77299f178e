"""The lines above and below every tab."""

from collections.abc import Sequence

from rich.text import Text

from memclean.model.outcome import Outcome
from memclean.report import phrases
from memclean.review.review import Review
from memclean.review.verdict import unchecked_feedback
from memclean.store.load import NEAR_LIMIT, Load, load_of
from memclean.tui.keys import KEYS, PAGES, Key
from memclean.tui.views.rows import Rows, clickable, said, words

_OUTCOME_STYLES = {
    Outcome.COMPLETE: "good",
    Outcome.NON_CONVERGED: "warning",
    Outcome.BLOCKED: "critical",
}


def title_text(review: Review) -> Text:
    at = review.location
    name = (at.project or at.root).name + (f"/{at.agent}" if at.agent else "")
    facts = [phrases.size_line(review.store)]
    facts += [] if review.layout.name == "notes" else [f"layout {review.layout.name}"]
    facts += [f"snapshot {review.snapshot_id[:6]}"] if review.snapshot_id else []
    return Text.assemble(words(name, "heading"), (" · " + " · ".join(facts), "quiet"))


def load_text(review: Review, is_narrow: bool) -> Text:
    load = load_of(review.store) if review.layout.has_load_limit else None
    if load is None:
        return Text()
    brief = Text(f"{load.share:.0%} full · {len(load.cut):,} never load", "critical")
    meter = brief if is_narrow and load.cut else meter_text(load)
    return clickable(Text.assemble(("index ", "quiet"), meter), "app.open_page('load')")


def meter_text(load: Load) -> Text:
    return Text(f"{phrases.meter(load.share)} {phrases.load_line(load)}", share_style(load.share))


def share_style(share: float) -> str:
    return "critical" if share > 1 else "warning" if share >= NEAR_LIMIT else "good"


def tabs_text(current: str) -> Text:
    text = Text()
    for number, (name, title) in enumerate(PAGES.items(), 1):
        label = Text.assemble((f" {number} ", "key"), (f"{title} ", "quiet"))
        tab = Text(label.plain, "chosen") if name == current else label
        text.append_text(clickable(tab, f"app.open_page('{name}')"))
    return text


def outcome_text(review: Review) -> Text:
    outcome = review.verdict.outcome
    return Text(outcome, _OUTCOME_STYLES[outcome])


def progress_text(review: Review) -> Text:
    applied = sum(decision.applied for decision in review.decisions)
    counts = {"applied": applied, "kept": len(review.audit.kept)}
    parts = [f"{count:,} {label}" for label, count in counts.items() if count]
    return Text(" · ".join([*parts, f"{len(review.audit.findings):,} open"]), "quiet")


def notice_rows(review: Review, notices: Sequence[str]) -> Rows:
    failure = review.failure or review.audit.failure
    lines = list(notices)
    if not review.request.no_sessions and unchecked_feedback(review.audit):
        lines.append("No transcripts to check feedback against. W goes on without them.")
    if review.store.evidence.layout.needs_threshold:
        lines.append("Press T to say from which age a temp file counts as abandoned.")
    rows: Rows = [said(failure, "critical", "● ")] if failure else []
    return [*rows, *(said(line, "warning", "▲ ") for line in lines)]


def hints_text(keys: Sequence[Key], width: int) -> Text:
    """Help and quit always fit; other hints give way from the end."""
    hinted = [key for key in keys if key.hint]
    fixed = [key for key in hinted if key in KEYS["Every tab"] and key.hint != "undo"]
    others = [key for key in hinted if key not in fixed]
    while others and sum(_hint(key).cell_len for key in [*others, *fixed]) > width:
        others.pop()
    return Text.assemble(*map(_hint, [*others, *fixed]))


def _hint(key: Key) -> Text:
    action = key.action if key.action.startswith("app.") else f"screen.{key.action}"
    return clickable(Text.assemble((key.names[0], "key"), f" {key.hint}  "), action)
