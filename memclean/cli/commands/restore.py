"""`memclean restore`."""

from pathlib import Path

import click

from memclean.cli.common import go_back, reports_when_blocked
from memclean.cli.options import ANY_PATH, format_option, with_request, yes_option
from memclean.cli.output import say
from memclean.history.history import History
from memclean.report.as_json import SCHEMA
from memclean.report.json_text import dumped
from memclean.sources.discovery.given_path import checked
from memclean.text.shown import shown
from memclean.text.wording import counted
from memclean.workflow.proposals import restored
from memclean.workflow.request import Request
from memclean.writer.restore import copy_out


@click.command("restore", short_help="Bring a snapshot back, in place or as a copy.")
@click.argument("snapshot")
@click.option("--to", type=ANY_PATH, metavar="DIR", help="Copy it into a new folder instead.")
@yes_option
@format_option()
@with_request
@reports_when_blocked
def command(request: Request, snapshot: str, to: str | None, yes: bool, form: str) -> int:
    """Bring back a SNAPSHOT that `memclean history` lists. In place, it can be undone."""
    if not to:
        return go_back(request, lambda history: restored(history, snapshot), yes, form)
    old = History(request.root()).read(snapshot)
    copy_out(old, Path(checked(to, "--to")).expanduser())
    done = shown(f"Copied {counted(len(old.files), 'file')} to {to}.")
    say(dumped({"schema": SCHEMA, "to": to, "files": len(old.files)}) if form == "json" else done)
    return 0
