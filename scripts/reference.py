"""Write docs/rules.md and docs/keys.md from the code: `python -m scripts.reference [--check]`."""

import argparse
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from memclean.advisor.findings import OPINION_RULES
from memclean.layouts.catalogue import LAYOUTS
from memclean.report.rules import all_rules, once_each
from memclean.tui.keys import KEYS, Key

DOCS = Path(__file__).parent.parent / "docs"
_MARK = "<!-- Written by `python -m scripts.reference`. Change the code, not this page. -->"


def rules_page() -> Iterator[str]:
    yield from ("# Rules", "", _MARK, "")
    yield "A **critical** is leaking, not loading, or misleading the agent now. A **warning** is"
    yield "proved, and worth mending. **Info** is a lead, for you to judge. `memclean explain RULE`"
    yield "says why a rule matters, how it is repaired, and its severity in each layout."
    rules = all_rules()
    # A second opinion reports under the names of the rules that look for the same thing.
    names = {rule.name for listed in LAYOUTS.values() for rule in listed.layout.rules}
    rules = {r: rules[r] for r in rules if r not in OPINION_RULES or r.name not in names}
    for home in dict.fromkeys(["notes", *LAYOUTS]):
        own = [rule for rule, _ in once_each(rules) if rules[rule][0] == home]
        title = "Notes, and rules that layouts share" if home == "notes" else f"Layout `{home}`"
        yield from _table(title, "Rule", "Severity", "Finds") if own else ()
        yield from (f"| `{rule.name}` | {rule.severity} | {rule.finds} |" for rule in own)


def keys_page() -> Iterator[str]:
    yield from ("# Keys", "", _MARK, "")
    yield "In the app, `?` shows the keys that work there, and `^p` (Ctrl+P) finds an action by its"
    yield "words. The mouse works too. [`keys.toml`](configuration.md#keys) takes the names below."
    scopes = {key: [scope for scope in KEYS if key in KEYS[scope]] for key in chain(*KEYS.values())}
    shared = {key: found for key, found in scopes.items() if len(found) > 1}
    for scope, keys in KEYS.items():
        own = [key for key in keys if key not in shared]
        yield from _table(scope, "Key", "Name", "Does") if own else ()
        yield from map(_key_row, own)
    yield from _table("On several screens", "Key", "Name", "Does", "Where")
    yield from (f"{_key_row(key)} {', '.join(found)} |" for key, found in shared.items())


def _table(title: str, *columns: str) -> tuple[str, ...]:
    return "", f"## {title}", "", f"| {' | '.join(columns)} |", "|---" * len(columns) + "|"


def _key_row(key: Key) -> str:
    return f"| {' '.join(f'`{name}`' for name in key.names)} | `{key.id}` | {key.help} |"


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
