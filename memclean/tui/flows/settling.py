"""Decisions and options that change the audit, and no file of the store."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from memclean.model.errors import Refused
from memclean.model.finding import Finding, Severity
from memclean.report.phrases import homely
from memclean.report.saved import destination, export_markdown
from memclean.review.keeping import Terms, keep_findings, reopen
from memclean.text.dates.duration import parse_duration
from memclean.text.wording import counted
from memclean.tui.desk import Desk
from memclean.tui.dialogs.keep import KeepTerms
from memclean.tui.dialogs.questions import Prompt, YesOrNo


async def ask_terms(desk: Desk, subject: str, is_critical: bool = False) -> Terms | None:
    review = desk.review
    can_share = review.remembered.can_share
    return await desk.ask(KeepTerms(subject, review.store.now.date(), is_critical, can_share))


async def keep(desk: Desk, findings: Sequence[Finding]) -> None:
    is_one = len(findings) == 1
    subject = f"the finding in {findings[0].path}" if is_one else counted(len(findings), "finding")
    is_critical = any(finding.severity is Severity.CRITICAL for finding in findings)
    if terms := await ask_terms(desk, subject, is_critical):
        await desk.change("Remembering", partial(keep_findings, desk.review, findings, terms))
        desk.say(f"✓ Kept {subject} · v shows what is kept")


async def unkeep(desk: Desk, findings: Sequence[Finding]) -> None:
    await desk.change("Reopening", partial(reopen, desk.review, {f.id for f in findings}))
    desk.say(f"Reopened {counted(len(findings), 'finding')}.")


async def waive_sessions(desk: Desk) -> None:
    review = desk.review
    if review.request.no_sessions or review.store.evidence.sessions:
        raise Refused("no transcripts are being waited for")
    request = replace(review.request, sessions=None, no_sessions=True)
    await desk.change("Auditing", partial(review.reconsider, request))
    desk.say("Going on without transcripts: feedback notes stay unchecked.", "warning")


async def set_threshold(desk: Desk) -> None:
    review = desk.review
    question = "From which age does a temp file count as abandoned? For example 30m, 12h or 2d."
    if seconds := await desk.ask(Prompt("Age threshold", question, parse_duration)):
        request = replace(review.request, older_than=seconds)
        await desk.change("Auditing", partial(review.reconsider, request))


async def export(desk: Desk) -> None:
    review = desk.review
    usual = f"memclean-review-{review.store.now.date()}.md"
    name = await desk.ask(Prompt("Export", "Write the review as Markdown to:", str, usual))
    if not name:
        return
    exists = destination(review, name).exists()
    if not exists or await desk.ask(YesOrNo("Export", f"{name} is there already. Replace it?")):
        file = await desk.backstage.review(lambda: export_markdown(review, name))
        desk.say(f"✓ Exported to {homely(file)}")
