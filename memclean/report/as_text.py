"""A review as lines of text. Colour codes are dropped by whoever prints to a pipe."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from click import style

from memclean.audit.groups import build_group
from memclean.audit.run import Audit
from memclean.edits.offer import Offer
from memclean.model.errors import Outcome, Refused
from memclean.model.finding import Finding, Severity
from memclean.model.group import Change, RepairGroup
from memclean.report import phrases
from memclean.report.gain import gain_rows
from memclean.text.diff import unified
from memclean.text.shown import shown
from memclean.text.tokens import about_tokens
from memclean.text.wording import clipped, counted, listed
from memclean.workflow.changes import changes_of
from memclean.workflow.gain import tokens_of
from memclean.workflow.since import Since
from memclean.workflow.workflow import Workflow

COLOURS = {Severity.CRITICAL: "red", Severity.WARNING: "yellow", Severity.INFO: "blue"}
_OUTCOME_COLOURS = {
    Outcome.COMPLETE: "green",
    Outcome.NON_CONVERGED: "yellow",
    Outcome.BLOCKED: "red",
}
_DIFF_COLOURS = {"-": "red", "+": "green", "@": "cyan"}
_GROUPS_OF_A_KIND = 10
_CHANGES_OF_A_KIND = 10
_CLUES = 5
_LAST_DECISIONS = 3
_SCREEN_WIDTH = 79
_DIM = style("[{}]", dim=True)


def audit_lines(workflow: Workflow, everything: bool = False) -> Iterator[str]:
    """The text report of an audit. `everything` lists every clue and every group, with its diff."""
    audit = workflow.audit
    yield from heading_lines(workflow)
    yield from _change_lines(workflow, everything)
    for severity, findings in groupby(audit.findings, lambda finding: finding.severity):
        some = list(findings)
        title = f"{phrases.SYMBOLS[severity]} {severity.title()} ({len(some):,})"
        yield from ("", style(title, fg=COLOURS[severity], bold=True))
        for rule, of_rule in groupby(some, audit.rule_of):
            heading = style(f"  {rule.heading}", bold=True) + f" · {rule.name}"
            if rule.is_one_row and severity is Severity.INFO and not everything:
                notes = counted(len({finding.path for finding in of_rule}), "note")
                yield f"{heading} · {notes}, listed with --diffs"
                continue
            yield heading
            for finding in of_rule:
                yield from finding_lines(finding, None if everything else _CLUES)
    if audit.kept:
        yield from ("", style(f"Kept ({len(audit.kept):,})", bold=True))
    for finding, keep in audit.kept:
        yield from finding_lines(finding, 0)
        yield shown(f"        {phrases.keep_line(keep)}")
    yield from _offer_lines(audit, everything)
    yield ""
    yield from outcome_lines(workflow)


def heading_lines(workflow: Workflow) -> Iterator[str]:
    store = workflow.store
    parts = [workflow.layout.name, phrases.size_line(store)]
    if load := workflow.load:
        parts.append(f"index {phrases.load_line(load)}")
    if agent := workflow.location.kept_by:
        parts.append(agent)
    yield style(shown(str(workflow.location.root)), bold=True)
    yield " · ".join(parts)
    if not workflow.location.stranded and (tokens := tokens_of(workflow.audit)):
        yield f"Loads in every conversation: {about_tokens(tokens)} (an estimate)"
    yield from _notice_lines(workflow)


def _notice_lines(workflow: Workflow) -> Iterator[str]:
    yield from (shown(f"Config: {file}") for file in workflow.store.settings.config_files)
    yield from (style(shown(notice), fg="yellow") for notice in workflow.notices())


def finding_lines(finding: Finding, most_clues: int | None = _CLUES) -> Iterator[str]:
    place = shown(phrases.place_of(finding))
    yield f"    {place}  {shown(finding.message)}  {_DIM.format(finding.id)}"
    evidence = [clue for clue in finding.evidence if clue.text != finding.message]
    clues = evidence[:most_clues]
    yield from (f"        {shown(phrases.clue_line(clue))}" for clue in clues)
    if clues and len(clues) < len(evidence):
        yield f"        and {len(evidence) - len(clues):,} more"


def group_lines(group: RepairGroup) -> Iterator[str]:
    yield style(shown(group.title), bold=True) + f"  [{group.mechanism} {group.id}]"
    yield from (f"  {shown(str(remark))}" for remark in group.remarks)
    yield from coloured_diffs(group.changes)


def coloured_diffs(changes: Iterable[Change]) -> Iterator[str]:
    for change in changes:
        for line in unified(change).split("\n")[:-1]:
            yield style(line, fg=_DIFF_COLOURS.get(line[:1]))


def since_lines(since: Since) -> Iterator[str]:
    yield style(phrases.since_line(since), bold=True)
    yield from (
        [style(shown(since.gap), fg="yellow")] if since.gap else coloured_diffs(since.changes)
    )
    yield from (shown(f"  gone: {f.rule} {f.path}  {f.message}") for f in since.resolved)
    yield from (shown(f"  new:  {f.rule} {f.path}  {f.message}") for f in since.new)
    yield ""


def summary_lines(workflow: Workflow) -> Iterator[str]:
    """The summary of a review: what it did, and what it leaves."""
    yield style(shown(phrases.with_tilde(workflow.location.root)), bold=True)
    yield style(f"{'Before':>50}{'After':>10}", dim=True)
    yield from (f"{label:40}{old:>10}{new:>10}" for label, old, new in gain_rows(workflow))
    yield ""
    yield from _decision_lines(workflow)
    files = shown(f"Files changed: {', '.join(workflow.applied_paths) or 'none'}")
    yield (
        files if len(files) <= _SCREEN_WIDTH else f"Files changed: {len(workflow.applied_paths):,}"
    )
    if failed := workflow.rollback:
        yield shown(f"Attempted: {', '.join(failed.attempted)}")
        yield shown(f"Restored: {', '.join(failed.restored) or 'none needed it'}")
    rules = Counter(finding.rule for finding in workflow.audit.findings)
    remaining = [f"{count:,} {rule}" for rule, count in rules.items()]
    remaining[3:] = [counted(sum([*rules.values()][3:]), "other")] if remaining[3:] else []
    yield f"Remaining: {', '.join(remaining) or 'no findings'}"
    yield f"Snapshot: {workflow.snapshot_id or 'none'}"
    yield from _notice_lines(workflow)
    yield from outcome_lines(workflow, with_tally=False)


def _decision_lines(workflow: Workflow) -> Iterator[str]:
    """How many of each kind there were, and the last few that were confirmed."""
    done = [
        ("applied" if d.applied else "failed" if d.confirmed else "declined", d.group.title)
        for d in workflow.decisions
    ]
    counts = Counter(word for word, _ in done) + Counter(kept=len(workflow.kept))
    tally = ", ".join(f"{count:,} {word}" for word, count in counts.items())
    confirmed = [(word, title) for word, title in done if word != "declined"]
    is_cut = len(confirmed) > _LAST_DECISIONS
    yield f"Decisions: {tally or 'none'}" + (" (memclean history lists all)" if is_cut else "")
    for word, title in confirmed[-_LAST_DECISIONS:]:
        yield "  " + clipped(shown(f"{word}: {title}"), _SCREEN_WIDTH - 2)


def outcome_lines(workflow: Workflow, with_tally: bool = True) -> Iterator[str]:
    for gap in workflow.store.evidence.unavailable:
        yield shown(f"Unavailable ({gap.evidence}): {gap.reason}")
    outcome, diagnostic = workflow.verdict
    line = "Outcome: " + style(outcome, fg=_OUTCOME_COLOURS[outcome], bold=True)
    yield line + (f" ({phrases.tally(workflow.audit.findings)})" if with_tally else "")
    if diagnostic:
        yield shown(diagnostic)


def _change_lines(workflow: Workflow, everything: bool) -> Iterator[str]:
    if (changes := changes_of(workflow)) and changes.paths:
        yield from ("", style(phrases.changes_title(changes), bold=True))
        for kind, paths in changes.by_kind().items():
            names = listed(paths, len(paths) if everything else _CHANGES_OF_A_KIND)
            yield from [shown(f"  {kind:9}{names}")] if paths else ()


def _offer_lines(audit: Audit, everything: bool) -> list[str]:
    """List the repairs. Without `everything`, only a few of each kind, and none for mere leads."""
    lines: list[str] = []
    seen: Counter[str] = Counter()
    ids: set[str] = set()
    has_more = False
    for offer in (offer for offer in audit.offers if not offer.question):
        is_for_leads = bool(offer.findings) and all(f.is_lead for f in offer.findings)
        seen[offer.mechanism] += not is_for_leads
        if everything or (not is_for_leads and seen[offer.mechanism] <= _GROUPS_OF_A_KIND):
            lines += _offered(audit, offer, everything, ids)
        else:
            has_more = True
    if has_more:
        lines.append("  --diffs lists the other groups too, and what each would change.")
    elif lines and not everything:
        lines.append("  --diffs shows what each would change.")
    heading = style("Repairs", bold=True) + " · memclean apply [PATH] --confirm ID"
    return ["", heading, *lines] if lines else []


def _offered(audit: Audit, offer: Offer, with_diff: bool, ids: set[str]) -> list[str]:
    """The lines of an offer's group. None if `ids`, to which it adds, has that group already."""
    try:
        group = build_group(audit, offer)
    except Refused as refusal:
        # A batch is its findings' only repair, so a person will look for it.
        reason = f"  {'not possible':12}  {offer.titled(offer.findings)}: {refusal}"
        return [shown(reason)] if offer.is_batch else []
    if group.id in ids:
        return []
    ids.add(group.id)
    return ["", *group_lines(group)] if with_diff else [f"  {group.id}  {shown(group.title)}"]
