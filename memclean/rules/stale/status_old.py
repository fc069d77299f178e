"""Work that is called in flight, and that nobody has updated while the project moved on."""

import re
from collections.abc import Iterator
from datetime import timedelta

from memclean.language.dates.written import find_dates
from memclean.language.mention import Mention
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule
from memclean.rules.stale.cited import commit_clue
from memclean.rules.stale.clues import quotes
from memclean.rules.stale.status_lines import Summary, offer_archive_of_note, summaries_of
from memclean.rules.stale.status_overtaken import overtaken_lines
from memclean.store.activity import activity_of
from memclean.store.age import age_of
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import counted, span_of

_PATIENCE = timedelta(days=14)
# Followed by a noun, most of these are adjectives: "pending state", "uncommitted files".
_IN_FLIGHT = lazy_regex(
    r"(?<![\w`/-])(?:(?:uncommitted|unpushed|unmerged|pending|in[ -](?:progress|flight|review)|wip"
    r"|underway|still open|not (?:yet )?(?:committed|pushed|merged|started|built|implemented|done))"
    r"(?=\s*(?:[^\w\s`/-]|$)| - | (?:on|in|as|since|and|but|yet|until|review|merge|approval)\b)"
    r"|awaiting\b|next(?: steps?| up)?(?= ?[:=]| is\b)|(?<=is )next(?=\s*(?:[^\w\s-]|$)))",
    re.IGNORECASE | re.MULTILINE,
)
_A_RULE = lazy_regex(r"\b(?:always|never|must|should|when|if|while|every|was|were)\b|n't\b", re.I)


def check(store: Store) -> Iterator[Finding]:
    reported, answered = set(), overtaken_lines(store)
    for summary in summaries_of(store):
        note = summary.subject
        # A file with a date in its name is a log of that day.
        if note.is_feedback or note.type in ("user", "reference") or note.path in reported:
            continue
        mention = _in_flight(summary)
        is_told = mention and not find_dates(note.stem.replace("_", " "))
        if mention and is_told and (finding := _finding(store, summary, mention)):
            reported.add(note.path)
            if (finding.path, finding.line) not in answered:
                yield finding


def _in_flight(summary: Summary) -> Mention | None:
    text = summary.document.text
    found = _IN_FLIGHT.finditer(text, summary.start, summary.end)
    mentions = (Mention(text[: summary.end], *match.span()) for match in found)
    claims = (m for m in mentions if not (m.is_struck_out or _A_RULE.search(m.before + m.after)))
    return next(claims, None)


def _finding(store: Store, summary: Summary, mention: Mention) -> Finding | None:
    """Report a status that has stood untouched for too long.

    Without the project's history, the note's own date is held against today.
    """
    document, changed = summary.document, age_of(store, summary.subject).changed
    activity = activity_of(store, summary.subject)
    if not changed or (activity and not activity.commits):
        return None
    untouched = (activity.commits[0].when if activity else store.now) - changed.latest
    if untouched < _PATIENCE:
        return None
    since = f"for {span_of((store.now - changed.when).total_seconds())}"
    clues = [Clue(f"Last changed on {changed.when.date()}, going by {changed.source}.")]
    if activity:
        since += f" and {counted(len(activity.commits), 'commit')}"
        clues.insert(0, commit_clue("The project last moved on", activity.commits[0]))
    return STATUS_OLD.finding(
        document.path,
        f"Still “{mention.words}”? It has not changed {since}.",
        line=document.line_at(mention.start),
        key="" if summary.subject is document else summary.subject.path,
        evidence=(*clues, *quotes(document, [mention])),
    )


STATUS_OLD = Rule(
    name="status-old",
    severity=Severity.INFO,
    heading="Work long called in flight",
    finds="A description, hook or entry that says “in progress” or the like, untouched for 14 "
    "days before the project's newest commit (without git, before today).",
    why="The agent picks up work that has long been finished or dropped.",
    repair="Say how the work stands now, or archive the note.",
    check=check,
    planners=(offer_archive_of_note,),
)
