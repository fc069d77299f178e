"""`memclean prune`."""

import click

from memclean.cli.common import reports_when_blocked
from memclean.cli.options import format_option, with_request, yes_option
from memclean.cli.output import confirmed, say, say_json, talking
from memclean.history.history import History
from memclean.model.errors import Blocked
from memclean.report.as_json import SCHEMA
from memclean.report.history import PRUNE_WARNING, doomed_lines, snapshot_json, spared_lines
from memclean.text.shown import shown
from memclean.text.wording import counted
from memclean.workflow.request import Request
from memclean.writer.writer import Writer


@click.command("prune", short_help="Drop old snapshots for good.")
@click.option("--keep", type=click.IntRange(0), default=0, help="Keep this many newest ones.")
@click.option("--former-paths", is_flag=True, help="Also those from before a move.")
@yes_option
@format_option()
@with_request
@reports_when_blocked
def command(request: Request, keep: int, former_paths: bool, yes: bool, form: str) -> int:
    """Remove a store's snapshots from the disk, with any secret that they still hold."""
    root = request.root()
    history = History(root)
    with talking(form):
        say(map(shown, Writer(root, history).recover()))
        former = history.former()
        included, spared = (former, []) if former_paths else ([], former)
        if doomed := history.prunable(keep, included):
            say([*doomed_lines(root, doomed), PRUNE_WARNING])
            count = counted(sum(map(len, doomed.values())), "snapshot")
            if not (yes or confirmed(f"Drop {count} for good?")):
                raise Blocked("Not confirmed, so nothing was dropped. Answer y, or give --yes.")
        dropped = history.prune(keep, included)
        say(f"Dropped {counted(len(dropped), 'snapshot')}.")
        say(spared_lines(spared))
    if form == "json":
        say_json(
            {
                "schema": SCHEMA,
                "dropped": [snapshot_json(record) for record in dropped],
                "former_paths": [str(path) for path in doomed if path != root],
                "unpruned_paths": [str(one.root) for one in spared],
            }
        )
    return 0
