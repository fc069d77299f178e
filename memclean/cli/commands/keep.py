"""`memclean keep`."""

from collections.abc import Mapping
from datetime import datetime

import click

from memclean.cli.common import opened
from memclean.cli.options import with_request
from memclean.cli.output import say
from memclean.model.errors import Blocked
from memclean.model.finding import Finding
from memclean.model.settings import Keep
from memclean.text.wording import counted
from memclean.workflow.keeping import KeepOptions, keep_findings, reopen
from memclean.workflow.request import Request


@click.command("keep", short_help="Silence a finding until its text changes.")
@click.option(
    "--finding", "ids", multiple=True, metavar="ID", help="One finding, as `audit` lists it."
)
@click.option("--rule", metavar="NAME", help="Every finding of this rule.")
@click.option("--reason", default="", help="Why it stays.")
@click.option("--until", type=click.DateTime(["%Y-%m-%d"]), help="The day to ask again.")
@click.option("--wrong", is_flag=True, help="It is a false alarm. A critical needs this.")
@click.option("--share", is_flag=True, help="Write it to the team's .memclean.toml.")
@click.option("--forget", is_flag=True, help="Take an earlier decision back.")
@with_request
def command(
    request: Request,
    ids: tuple[str, ...],
    rule: str | None,
    reason: str,
    until: datetime | None,
    wrong: bool,
    share: bool,
    forget: bool,
) -> int:
    """Leave findings as they are, and stop asking until the text behind them changes."""
    if not ids and not rule:
        raise click.UsageError("Give --finding ID or --rule NAME.")
    workflow = opened(request, may_write=False)
    findings = {
        f.id: f for f in (*workflow.audit.findings, *(kept for kept, _ in workflow.audit.kept))
    }
    known: Mapping[str, Keep | Finding] = workflow.store.settings.keeps if forget else findings
    if unknown := [id for id in ids if id not in known]:
        raise Blocked(f"No {'kept ' if forget else ''}finding has the id {', '.join(unknown)}.")
    ids += tuple(id for id, subject in known.items() if subject.rule == rule and id not in ids)
    if not ids:
        raise Blocked(f"No {'kept ' if forget else ''}finding is of the rule {rule}.")
    if forget:
        reopen(workflow, ids)
    else:
        terms = KeepOptions(reason.strip(), until.date() if until else None, wrong, share)
        keep_findings(workflow, [findings[id] for id in ids], terms)
    say(f"{'Reopened' if forget else 'Kept'} {counted(len(set(ids)), 'finding')}.")
    return 0
