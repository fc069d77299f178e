"""The rules' own explanations, for `explain` and for the rules page."""

from collections.abc import Iterator
from textwrap import fill

from click import style

from memclean.advisor.findings import OPINION_RULES
from memclean.layouts.catalogue import LAYOUTS
from memclean.report.json_text import Json
from memclean.rules.rule import Rule


def all_rules() -> dict[Rule, list[str]]:
    """Each rule with its layouts, in name order. Layouts may each have their own of one name."""
    layouts: dict[Rule, list[str]] = {}
    for layout in sorted(LAYOUTS.values(), key=lambda layout: layout.name != "notes"):
        for rule in (*layout.rules, *OPINION_RULES):
            layouts.setdefault(rule, []).append(layout.name)
    return dict(sorted(layouts.items(), key=lambda item: item[0].name))


def overview_lines(rules: dict[Rule, list[str]]) -> Iterator[str]:
    width = max(len(rule.name) for rule in rules)
    for rule, layouts in rules.items():
        where = "all" if len(layouts) == len(LAYOUTS) else ", ".join(layouts)
        yield f"{rule.name:{width}}  {rule.severity:8}  {rule.heading} ({where})"


def explanation_lines(rules: dict[Rule, list[str]]) -> Iterator[str]:
    for rule, layouts in rules.items():
        yield style(rule.name, bold=True) + f" · {rule.severity} · {', '.join(layouts)}"
        for label, text in (("Finds", rule.finds), ("Why", rule.why), ("Repair", rule.repair)):
            yield fill(text, 80, initial_indent=f"  {label:8}", subsequent_indent=" " * 10)
        yield ""


def rule_json(rule: Rule, layouts: list[str]) -> Json:
    names = ("name", "severity", "finds", "why", "repair")
    return {**{name: getattr(rule, name) for name in names}, "layouts": layouts}
