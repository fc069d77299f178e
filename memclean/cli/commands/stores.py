"""`memclean stores`."""

import click

from memclean.cli.common import reports_when_blocked
from memclean.cli.options import format_option, with_any_store
from memclean.cli.output import complain, progress_line, say, say_json
from memclean.report.all_stores import repeated_json, store_json, stores_lines
from memclean.report.as_json import SCHEMA
from memclean.workflow.all_stores import audit_all_stores
from memclean.workflow.request import Request


@click.command("stores", short_help="List every store on this machine, worst first.")
@format_option()
@with_any_store
@reports_when_blocked
def command(request: Request, form: str) -> int:
    """List the stores of every agent, with their health and what loads of them."""
    with progress_line() as progress:
        overview = audit_all_stores(request, progress)
    for fault in overview.bad_settings:
        complain(fault)
    if form == "json":
        stores = [store_json(audited) for audited in overview.stores]
        repeated = [repeated_json(one) for one in overview.repeated]
        say_json({"schema": SCHEMA, "stores": stores, "repeated": repeated})
    else:
        say(stores_lines(overview))
    return 0
