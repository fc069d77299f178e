"""A review as Markdown: what was decided, why, what changed and what remains."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from memclean.model.group import Change
from memclean.report import phrases
from memclean.report.gain import gain_rows
from memclean.text.diff import unified
from memclean.text.lazy_regex import lazy_regex
from memclean.text.shown import shown
from memclean.workflow.changes import changes_of
from memclean.workflow.note_queue import MARKED, REVIEWED
from memclean.workflow.workflow import Decision, Workflow

# Also what a renderer would turn into a link, a mention or a formula by itself.
_ACTIVE = lazy_regex(r"[\\`*_\[\]<>#|~&@$!]|:(?=//)|(?<=www)\.")


def literal(text: str) -> str:
    """The text, masked and escaped so that a Markdown renderer shows it as it is."""
    return _ACTIVE.sub(r"\\\g<0>", shown(text))


def markdown_lines(workflow: Workflow) -> Iterator[str]:
    """The Markdown report of a review."""
    outcome, diagnostic = workflow.verdict
    store = workflow.store
    yield from (f"# Memory review: {literal(phrases.with_tilde(workflow.location.root))}", "")
    yield from ("| | Before | After |", "|---|--:|--:|")
    yield from (f"| {' | '.join(map(literal, row))} |" for row in gain_rows(workflow))
    yield ""
    yield f"- Outcome: **{outcome}** ({phrases.tally(workflow.audit.findings)})"
    yield f"- Store: layout {workflow.layout.name}, {phrases.size_line(store)}"
    if agent := workflow.location.kept_by:
        yield f"- Agent: {agent}"
    yield f"- Date: {store.now.date()}"
    for file in store.settings.config_files:
        yield f"- Config: {literal(phrases.with_tilde(file))}"
    if workflow.snapshot_id:
        yield f"- Snapshot: `{workflow.snapshot_id}`"
    gaps = [f"Unavailable ({gap.evidence}): {gap.reason}" for gap in store.evidence.unavailable]
    yield from (f"- {literal(line)}" for line in [diagnostic, *workflow.notices(), *gaps] if line)
    yield from _change_lines(workflow)
    if workflow.decisions:
        yield from ("", "## Decisions")
    for decision in workflow.decisions:
        yield from _decision_lines(decision)
    yield from _kept_lines(workflow)
    yield from _finding_lines(workflow)


def diff_block(changes: Iterable[Change]) -> Iterator[str]:
    diff = "".join(map(unified, changes))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", diff))])
    yield from ("", f"{fence}diff", diff + fence)


def _change_lines(workflow: Workflow) -> Iterator[str]:
    if (changes := changes_of(workflow)) and changes.paths:
        yield from ("", f"## {phrases.changes_title(changes)}", "")
        for kind, paths in changes.by_kind().items():
            yield from (f"- {kind.title()}: {literal(path)}" for path in paths)


def _decision_lines(decision: Decision) -> Iterator[str]:
    group = decision.group
    word = "Applied" if decision.applied else "Failed" if decision.confirmed else "Declined"
    yield from ("", f"### {word}: {literal(group.title)}", "")
    yield f"- Files: {literal(', '.join(group.paths))}"
    for finding in decision.findings:
        yield f"- Why: {literal(phrases.place_of(finding))}: {literal(finding.message)}"
    if group.is_private:
        return
    yield from (f"- {literal(str(remark))}" for remark in group.remarks)
    if decision.applied:
        yield from diff_block(group.changes)


def _kept_lines(workflow: Workflow) -> Iterator[str]:
    rows = [
        (f"{phrases.place_of(f)} ({f.rule}): {f.message}", keep) for f, keep in workflow.audit.kept
    ]
    notes = [
        keep for keep in workflow.store.settings.keeps.values() if keep.rule in (REVIEWED, MARKED)
    ]
    rows += [(f"{k.path}: {k.rule}.", k) for k in notes if k.path in workflow.store.documents]
    if rows:
        yield from ("", f"## Kept ({len(rows):,})", "")
    for subject, keep in rows:
        yield f"- {literal(subject)} **{literal(phrases.keep_line(keep))}**"


def _finding_lines(workflow: Workflow) -> Iterator[str]:
    audit = workflow.audit
    for severity, findings in groupby(audit.findings, lambda finding: finding.severity):
        some = list(findings)
        yield from ("", f"## {severity.title()} ({len(some):,})")
        for rule, of_rule in groupby(some, audit.rule_of):
            yield from ("", f"### {rule.heading} (`{rule.name}`)", "")
            for finding in of_rule:
                yield f"- **{literal(phrases.place_of(finding))}**: {literal(finding.message)}"
                yield from (f"  - “{literal(phrases.clue_line(c))}”" for c in finding.evidence)
