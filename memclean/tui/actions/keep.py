"""Keep findings as they are, and reopen them."""

from collections.abc import Sequence
from functools import partial

from memclean.model.finding import Finding, Severity
from memclean.text.wording import counted
from memclean.tui.dialogs.keep import KeepTerms
from memclean.tui.keys import key_for
from memclean.tui.state import AppState
from memclean.workflow.keeping import KeepOptions, keep_findings, reopen


async def ask_terms(state: AppState, subject: str, is_critical: bool = False) -> KeepOptions | None:
    workflow = state.workflow
    can_share = workflow.remembered.can_share
    return await state.ask(KeepTerms(subject, workflow.store.now.date(), is_critical, can_share))


async def keep(state: AppState, findings: Sequence[Finding]) -> None:
    is_one = len(findings) == 1
    subject = f"the finding in {findings[0].path}" if is_one else counted(len(findings), "finding")
    is_critical = any(finding.severity is Severity.CRITICAL for finding in findings)
    if terms := await ask_terms(state, subject, is_critical):
        await state.change("Remembering", partial(keep_findings, state.workflow, findings, terms))
        state.say(f"✓ Kept {subject} · {key_for('toggle_kept')} shows what is kept")


async def unkeep(state: AppState, findings: Sequence[Finding]) -> None:
    await state.change("Reopening", partial(reopen, state.workflow, {f.id for f in findings}))
    state.say(f"Reopened {counted(len(findings), 'finding')}.")
