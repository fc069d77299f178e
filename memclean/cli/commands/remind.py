"""`memclean remind`."""

from contextlib import suppress

import click
from msgspec.structs import replace

from memclean.cli.options import with_request
from memclean.cli.output import say_json
from memclean.model.errors import Blocked
from memclean.model.finding import Severity
from memclean.report.phrases import tally
from memclean.text.wording import counted
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow

_WARNINGS_WORTH_A_LOOK = 5


@click.command("remind", short_help="For Claude Code's start-up hook.")
@with_request
def command(request: Request) -> int:
    """Print a hook's message if there is a critical finding, an open opinion or five warnings.

    Otherwise print nothing. The message holds only counts, and transcripts are not read.
    """
    # A project without a memory, or with one that cannot be read, must start as it always does.
    with suppress(Blocked):
        audit = Workflow(replace(request, no_sessions=True), may_write=False).audit
        serious = [f for f in audit.findings if f.severity is not Severity.INFO]
        own = [finding for finding in serious if not finding.advisor]
        opinions = len(serious) - len(own)
        has_critical = any(finding.severity is Severity.CRITICAL for finding in own)
        if has_critical or opinions or len(own) >= _WARNINGS_WORTH_A_LOOK:
            what = [tally(own)] * bool(own) + [counted(opinions, "open opinion")] * bool(opinions)
            message = f"This project's memory needs a look ({', '.join(what)}). Run `memclean`."
            say_json({"systemMessage": message})
    return 0
