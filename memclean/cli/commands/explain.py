"""`memclean explain`."""

from difflib import get_close_matches

import click

from memclean.cli.options import format_option
from memclean.cli.output import say, say_json
from memclean.report.as_json import SCHEMA
from memclean.report.rules import all_rules, explanation_lines, overview_lines, rule_json


def _names(start: str = "") -> list[str]:
    return sorted({rule.name for rule in all_rules() if rule.name.startswith(start)})


@click.command("explain", short_help="What a rule finds, and why it matters.")
@click.argument("rule", required=False, shell_complete=lambda _c, _p, start: _names(start))
@format_option()
def command(rule: str | None, form: str) -> int:
    """Say what RULE finds, why it matters and how it is repaired. Without one, list all."""
    name = rule and rule.lower().replace("_", "-")
    rules = {one: layouts for one, layouts in all_rules().items() if name in (None, one.name)}
    if not rules:
        close = get_close_matches(name or "", _names(), 1)
        hint = f"Did you mean {close[0]}?" if close else "`memclean explain` lists them."
        raise click.UsageError(f"There is no rule {rule}. {hint}")
    if form == "json":
        say_json({"schema": SCHEMA, "rules": [rule_json(*item) for item in rules.items()]})
    else:
        say(explanation_lines(rules) if rule else overview_lines(rules))
    return 0
