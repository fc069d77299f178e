"""`memclean advise`."""

import sys

import click

from memclean.audit.groups import build_group
from memclean.cli.common import opened
from memclean.cli.options import ANY_PATH, with_request
from memclean.cli.output import confirmed, say
from memclean.history.history import History
from memclean.history.opinions import erase_opinions
from memclean.language.dates.timestamps import parse_duration
from memclean.model.errors import Blocked, Refused
from memclean.model.finding import Finding
from memclean.report.as_text import finding_lines
from memclean.sources.advisor_process import MOST_BYTES
from memclean.sources.advisors import advisor_named, installed_advisors
from memclean.system.atomic import cause_of
from memclean.text.encoding import decode
from memclean.text.shown import shown
from memclean.text.wording import counted, listed
from memclean.workflow import advice
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow


@click.command("advise", short_help="Get a second opinion from your own agent.")
@click.option("--advisor", metavar="claude|codex|COMMAND", help="Instead of your config's.")
@click.option("--yes", is_flag=True, help="Send without asking.")
@click.option("--all", "everything", is_flag=True, help="Have the whole store read again.")
@click.option("--timeout", type=parse_duration, metavar="20m", help="For each part.")
@click.option("--answer", type=ANY_PATH, metavar="FILE", help="Take an answer made elsewhere.")
@click.option("--forget", is_flag=True, help="Drop the opinions.")
@with_request
def command(
    request: Request,
    advisor: str | None,
    yes: bool,
    everything: bool,
    timeout: int | None,
    answer: str | None,
    forget: bool,
) -> int:
    """Say what would be sent and to what, ask, and then check the advisor's answer.

    Its opinions join the findings, with drafts that you confirm like any repair. The store is
    never written to. `--answer -` reads standard input.
    """
    if (advisor is not None) + (answer is not None) + forget > 1:
        raise click.UsageError("--advisor, --answer and --forget exclude each other.")
    if forget:
        erase_opinions(History(request.root()).state)
        say("The opinions are dropped.")
        return 0
    workflow = opened(request, may_write=False)
    advice.check_readable(workflow)
    if answer is None:
        if advice.is_worked_off(workflow.audit) and not everything:
            say(advice.invitation("`memclean advise --all`"))
        _consult(workflow, advisor, yes, everything, timeout or advice.TIMEOUT_SECONDS)
    else:
        reply = advice.reply_from(workflow.audit, _read(answer), "an agent")
        if problem := _record(workflow, reply, "").problem:
            raise Blocked(f"{'Standard input' if answer == '-' else answer}: {problem}")
    opinions = [finding for finding in workflow.audit.findings if finding.advisor]
    leads = sum(finding.is_lead for finding in opinions)
    standing = len(opinions) - leads
    left = f", and {leads:,} left to check after an edit" if leads else ""
    where = " Decide on them in the app, or with `memclean fix`." if standing else ""
    count = counted(standing, "opinion is", "opinions are")
    say(f"{count} open{left}. The store is unchanged.{where}")
    return 0


def _consult(
    workflow: Workflow, named: str | None, yes: bool, everything: bool, seconds: int
) -> None:
    if (named := workflow.store.settings.advisor if named is None else named) is None:
        found = (
            f" Installed here: {listed(installed)}." if (installed := installed_advisors()) else ""
        )
        problem = f"No advisor is set. Give --advisor claude, codex or a command.{found}"
        raise Blocked(f"{problem} {workflow.store.settings.unheeded or ''}".strip())
    advisor = advisor_named(named)
    if workflow.location.caution:
        raise Blocked(f"{workflow.location.caution} Name it as PATH to send it.")
    brief = advice.plan(workflow.audit, only_changed=not everything)
    if not brief.parts:
        say("Nothing has changed since the last second opinion. --all asks again.")
        return
    say(map(shown, brief.disclosure(advisor)))
    if not (yes or confirmed("Send it?")):
        raise Blocked("Not confirmed, so nothing was sent. Answer y, or give --yes.")
    say(shown(f"Waiting for {advisor.name}. A part can take minutes; Ctrl-C cancels."))
    outcomes = []
    for number, reply in enumerate(advice.ask(brief, advisor, seconds), 1):
        label = f"Part {number} of {len(brief.parts)}: " if len(brief.parts) > 1 else ""
        outcomes.append(_record(workflow, reply, label))
    if problem := advice.problem_of(outcomes):
        raise Blocked(problem)


def _record(workflow: Workflow, reply: advice.Reply, label: str) -> advice.Recorded:
    findings, dropped, problem = outcome = advice.record(workflow, reply)
    if problem and not reply.answer.findings:
        return outcome
    passed = len(reply.answer.findings) - len(dropped)
    say(f"{label}{counted(passed, 'opinion')} passed the checks, {len(dropped)} dropped.")
    if reply.answer.has_prose:
        say("  The text around the answer's JSON was ignored.")
    say(shown(f"  Dropped {reason}") for reason in dropped)
    for finding in findings:
        say(
            [
                shown(f"  {finding.rule}{_draft_of(workflow, finding)}"),
                *finding_lines(finding, None),
            ]
        )
    return outcome


def _draft_of(workflow: Workflow, finding: Finding) -> str:
    for offer in workflow.audit.offers_for(finding):
        try:
            return f", with the draft {build_group(workflow.audit, offer).id}"
        except Refused as refusal:
            return f", whose draft cannot be used: {refusal}"
    return ""


def _read(name: str) -> str:
    try:
        if name == "-":
            return sys.stdin.read(MOST_BYTES)
        with open(name, "rb") as file:
            return decode(file.read(MOST_BYTES)).text
    except OSError as error:
        raise Blocked(f"{name} cannot be read: {cause_of(error)}.") from None
    except UnicodeDecodeError:
        raise Blocked("Standard input is not UTF-8.") from None
