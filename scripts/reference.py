"""Write docs/rules.md and docs/keys.md from the code: `python -m scripts.reference [--check]`."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from memclean.advisor.findings import OPINION_RULES
from memclean.layouts.catalogue import LAYOUTS
from memclean.report.rules import all_rules, once_each
from memclean.tui.keys import KEYS

DOCS = Path(__file__).parent.parent / "docs"
_MARK = "<!-- Written by `python -m scripts.reference`. Change the code, not this page. -->"


def rules_page() -> Iterator[str]:
    yield from ("# Rules", "", _MARK, "")
    yield "**Critical**: something is leaking, not loading, or misleading the agent now."
    yield "**Warning**: you would want to fix it. **Info**: a hint, folded by default."
    yield "`memclean explain RULE` also says why a rule matters. The [config](configuration.md) can"
    yield "change a severity or turn a rule off."
    rules = all_rules()
    # A second opinion reports under the names of the rules that look for the same thing.
    names = {rule.name for layout in LAYOUTS.values() for rule in layout.rules}
    rules = {r: rules[r] for r in rules if r not in OPINION_RULES or r.name not in names}
    for home in dict.fromkeys(["notes", *LAYOUTS]):
        own = [(rule, where) for rule, where in once_each(rules) if rules[rule][0] == home]
        title = "Notes, and rules that layouts share" if home == "notes" else f"Layout `{home}`"
        yield from ("", f"## {title}") if own else ()
        for rule, where in own:
            yield from ("", f"### `{rule.name}`", "", f"*{where.capitalize()}.* {rule.finds}")
            yield f"**Repair:** {rule.repair}"


def keys_page() -> Iterator[str]:
    yield from ("# Keys", "", _MARK, "")
    yield "`?` shows these in the app. Tabs, rows, choices and footer hints can also be clicked,"
    yield "and the wheel scrolls. `^s` is Ctrl+S."
    for scope, keys in KEYS.items():
        yield from ("", f"## {scope}", "", "| Key | Does |", "|---|---|")
        yield from (
            f"| {' '.join(f'`{name}`' for name in key.names)} | {key.help} |" for key in keys
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a page is out of date")
    check = parser.parse_args().check
    for name, lines in (("rules.md", rules_page()), ("keys.md", keys_page())):
        text = "\n".join([*lines, ""])
        if not check:
            (DOCS / name).write_text(text, encoding="utf-8")
        elif (DOCS / name).read_text(encoding="utf-8") != text:
            print(f"docs/{name} is out of date: run `python -m scripts.reference`.")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
