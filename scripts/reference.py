"""Write docs/rules.md and docs/keys.md from the code: `python -m scripts.reference [--check]`."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from memclean.layouts.catalogue import LAYOUTS
from memclean.report.rules import all_rules
from memclean.tui.keys import KEYS

DOCS = Path(__file__).parent.parent / "docs"
_MARK = "<!-- Written by `python -m scripts.reference`. Change the code, not this page. -->"


def rules_page() -> Iterator[str]:
    yield from ("# Rules", "", _MARK, "")
    yield "**Critical**: something is leaking, not loading, or misleading the agent now."
    yield "**Warning**: you would want to fix it. **Info**: a hint, folded by default."
    yield "`memclean explain RULE` prints the same texts; [configuration](configuration.md) can"
    yield "change a severity or turn a rule off."
    rules = all_rules()
    for home in dict.fromkeys(["notes", *LAYOUTS]):
        own = {rule: layouts for rule, layouts in rules.items() if layouts[0] == home}
        yield from ("", f"## Layout `{home}`") if own else ()
        for rule, layouts in own.items():
            also = f" Also in {', '.join(layouts[1:])}." if layouts[1:] else ""
            yield from ("", f"### `{rule.name}` ({rule.severity})", "", rule.finds + also, "")
            yield from (f"- **Why:** {rule.why}", f"- **Repair:** {rule.repair}")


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
