"""The rules' own explanations, for `explain` and for the rules page."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import fill

from click import style

from memclean.advisor.findings import OPINION_RULES
from memclean.layouts.catalogue import DEFAULT_LAYOUT, LAYOUTS
from memclean.model.finding import Severity
from memclean.report.json_text import Json
from memclean.rules.rule import Rule


def all_rules() -> dict[Rule, list[str]]:
    """Return each rule with its layouts, in name order: once for each severity that it has."""
    first: dict[tuple[str, Severity], Rule] = {}
    layouts: dict[Rule, list[str]] = {}
    for listing in sorted(LAYOUTS.values(), key=lambda listing: listing is not DEFAULT_LAYOUT):
        for rule in (*listing.layout.rules, *OPINION_RULES):
            same = first.setdefault((rule.finds, rule.severity), rule)
            layouts.setdefault(same, []).append(listing.name)
    return dict(sorted(layouts.items(), key=lambda item: item[0].name))


def once_each(rules: dict[Rule, list[str]]) -> Iterator[tuple[Rule, str]]:
    """Yield each rule without its variants, with words for its severities and layouts."""
    for _, same in groupby(rules, key=lambda rule: rule.finds):
        variants = list(same)
        yield variants[0], "; ".join(f"{v.severity} in {_where(rules[v])}" for v in variants)


def _where(layouts: list[str]) -> str:
    return "all layouts" if len(layouts) == len(LAYOUTS) else ", ".join(layouts)


def overview_lines(rules: dict[Rule, list[str]]) -> Iterator[str]:
    width = max(len(rule.name) for rule in rules)
    for rule, layouts in rules.items():
        yield f"{rule.name:{width}}  {rule.severity:8}  {rule.heading} ({_where(layouts)})"


def explanation_lines(rules: dict[Rule, list[str]]) -> Iterator[str]:
    for rule, where in once_each(rules):
        yield style(rule.name, bold=True) + f" · {where}"
        for label, text in (("Finds", rule.finds), ("Why", rule.why), ("Repair", rule.repair)):
            yield fill(text, 80, initial_indent=f"  {label:8}", subsequent_indent=" " * 10)
        yield ""


def rule_json(rule: Rule, layouts: list[str]) -> Json:
    names = ("name", "severity", "finds", "why", "repair")
    return {**{name: getattr(rule, name) for name in names}, "layouts": layouts}
