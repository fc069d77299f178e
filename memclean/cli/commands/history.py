"""`memclean history`."""

import click

from memclean.cli.options import format_option, with_request
from memclean.cli.output import say
from memclean.cli.sitting import reports_when_blocked
from memclean.history.history import History
from memclean.model.errors import Blocked
from memclean.report.history import history_json, history_lines
from memclean.report.json_text import dumped
from memclean.review.request import Request
from memclean.system.git import has_git


@click.command("history", short_help="List snapshots and applied groups.")
@click.option("--brief", is_flag=True, help="Leave out the diffs.")
@format_option()
@with_request
@reports_when_blocked
def command(request: Request, brief: bool, form: str) -> int:
    """List a store's snapshots, and each applied group with the diff that was written."""
    history = History(request.root())
    if history.entries() and not has_git() and (form == "json" or not brief):
        raise Blocked("Diffs need git, and there is no git program on PATH. Try --brief, as text.")
    say(dumped(history_json(history)) if form == "json" else history_lines(history, not brief))
    return 0
