"""`memclean history`."""

import click

from memclean.cli.common import reports_when_blocked
from memclean.cli.options import format_option, with_request
from memclean.cli.output import say, talking
from memclean.history.history import History
from memclean.model.errors import Blocked
from memclean.report.history import history_json, history_lines
from memclean.report.json_text import dumped
from memclean.text.shown import shown
from memclean.workflow.remembered import carry_over
from memclean.workflow.request import Request
from memclean.writer.writer import Writer


@click.command("history", short_help="List snapshots and applied groups.")
@click.option("--brief", is_flag=True, help="Leave out the diffs.")
@click.option("--carry-over", "carries", is_flag=True, help="Take over that of a former path.")
@format_option()
@with_request
@reports_when_blocked
def command(request: Request, brief: bool, carries: bool, form: str) -> int:
    """List a store's snapshots, and each applied group with the diff that was written."""
    history = History(request.root())
    if carries:
        with talking(form):
            _carry_over(history)
    say(dumped(history_json(history)) if form == "json" else history_lines(history, not brief))
    return 0


def _carry_over(history: History) -> None:
    writer = Writer(history.root, history)
    say(map(shown, writer.recover()))
    if not (former := history.former()):
        raise Blocked(f"No history was found of an earlier path of {history.root}.")
    for earlier in former:
        carry_over(history, earlier)
        say([shown(f"Carried over the history of {earlier.root}."), *map(shown, writer.recover())])
