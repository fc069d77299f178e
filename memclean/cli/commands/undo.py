"""`memclean undo`."""

import click

from memclean.cli.common import go_back, reports_when_blocked
from memclean.cli.options import format_option, with_request, yes_option
from memclean.workflow.proposals import undone
from memclean.workflow.request import Request


@click.command("undo", short_help="Revert the last group. Repeat to go further back.")
@yes_option
@format_option()
@with_request
@reports_when_blocked
def command(request: Request, yes: bool, form: str) -> int:
    """Preview, then revert the last group not yet undone. Lines written since are kept."""
    return go_back(request, undone, yes, form)
