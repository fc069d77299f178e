"""`memclean demo`."""

import os
from contextlib import chdir
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from memclean.cli.commands.open import open_app
from memclean.cli.options import ANY_PATH, format_option
from memclean.cli.output import say
from memclean.demo.bundle import living_in, unpack
from memclean.layouts.catalogue import DEFAULT_LAYOUT, LAYOUTS
from memclean.model.errors import Blocked
from memclean.workflow.demo import prepare
from memclean.workflow.request import Request


@click.command("demo", short_help="Try memclean on a throwaway store.")
@click.option("--layout", type=click.Choice(sorted(LAYOUTS)), default=DEFAULT_LAYOUT.name)
@click.option("--to", type=ANY_PATH, metavar="DIR", help="Only unpack it, and print its path.")
@format_option()
def command(layout: str, to: str | None, form: str) -> int:
    """Open a rotten store in a temporary folder. Nothing of yours is read or changed.

    The folder goes when you quit, with any review that you exported into it.
    """
    now = datetime.now().astimezone()
    if to:
        if os.path.lexists(to):
            raise Blocked(f"{to} is there already. Name a new folder.")
        say(str(unpack(layout, Path(to).resolve(), now)))
        return 0
    own_environment = dict(os.environ)
    with TemporaryDirectory(prefix="memclean-demo-") as folder, living_in(Path(folder)) as home:
        request = Request(str(prepare(layout, home, now)))
        # The picker also lists the stores of the current folder's project.
        with chdir(home):
            open_app(request, form, editor_environment=own_environment)
    # The demo is rotten on purpose, so its outcome is no failure of the command.
    return 0
