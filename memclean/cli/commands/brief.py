"""`memclean brief`."""

import click

from memclean.cli.common import opened
from memclean.cli.options import with_request
from memclean.cli.output import complain, say
from memclean.text.wording import counted
from memclean.workflow.advice import plan
from memclean.workflow.request import Request


@click.command("brief", short_help="Print what an advisor needs. Sends nothing.")
@click.option("--part", "number", type=click.IntRange(1), default=1, help="Of a large store.")
@click.option("--changed", is_flag=True, help="Only what `advise` would ask about next.")
@with_request
def command(request: Request, number: int, changed: bool) -> int:
    """Print the task, the answer's form, and the masked store with its evidence.

    Give it to any model, and hand the answer to `memclean advise --answer FILE`. A large store has
    several parts, and each says at its end how many.
    """
    brief = plan(opened(request, may_write=False).audit, only_changed=changed)
    parts = brief.parts
    if not parts:
        complain("Nothing has changed since the last second opinion.")
    elif number > len(parts):
        raise click.UsageError(f"The brief has only {counted(len(parts), 'part')}.")
    else:
        say(brief.text(parts[number - 1]).removesuffix("\n"))
    return 0
