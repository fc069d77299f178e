"""Check that an audit takes linear time on pathological text, in every layout.

Each layout's demo gets a run of one repeated unit in its files, and is audited, with every
repair planned, at two sizes. Exits 1 if the CPU time grows much faster than the size.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from msgspec.structs import replace

from memclean.audit.groups import offered_groups
from memclean.audit.run import Audit, run_audit
from memclean.demo.bundle import living_in, unpack
from memclean.layouts.catalogue import LAYOUTS
from memclean.layouts.layout import Layout
from memclean.model.evidence import Evidence, LayoutFacts
from memclean.model.settings import Settings
from memclean.sources.folder import read_folder
from memclean.sources.machine import LocalMachine
from memclean.store.store import Store

UNITS = (
    *"[(<{`\"'* \t\n1a#-|/\\.:_~é漢\u200b",
    *("[[", "](", "[a](", "[a](b.md) ", "[[a]] ", "[^a]", "^[", "<!--", "` ``", "```\n", "> "),
    *("- ", "- a\n", "# a\n", "a: ", "a: b\n", "| a ", "| a |\n", "a/", "a.", "a-", "a.md "),
    *("a.py:1 ", "1.", "1 ", "2026-01-02 ", "May 1 ", "yesterday ", "due ", "never ", "Use a. "),
    *("password ", "password: ", "password=a1b2c3 ", "key|", "://a:", "eyJ-", "sk-", "**Why"),
    "<" * 7 + "\n",
)
DEMOS = [name for name in LAYOUTS if (files("memclean.demo") / f"{name}.txt").is_file()]
PLACES = ("body", "header")
NOW = datetime(2026, 9, 15, 12, tzinfo=UTC)
_FACTOR = 4
_WORST_GROWTH = 2 * _FACTOR
_NOISE_SECONDS = 0.2


def demo_store(name: str, home: Path) -> tuple[Layout, Store]:
    with living_in(home):
        root = unpack(name, home, NOW)
        machine, layout = LocalMachine(root), LAYOUTS[name].layout
        settings = Settings(options={"older-than": 3600})
        layout = layout.fit(machine) if layout.fit else layout
        facts = layout.gather(machine, settings, NOW) if layout.gather else LayoutFacts()
        snapshot = read_folder(root, layout.scope)
    return layout, layout.store_of(snapshot, NOW, Evidence(layout=facts), settings)


def samples(store: Store) -> list[str]:
    """One path for each kind of file that the layout tells apart."""
    documents = store.documents.values()
    return list({(store.role(d), d.folder, d.type): d.path for d in documents}.values())


def with_contents(store: Store, contents: dict[str, bytes]) -> Store:
    known = store.snapshot.files
    changed = {path: replace(known[path], data=data) for path, data in contents.items()}
    return replace(store, snapshot=replace(store.snapshot, files={**known, **changed}), carried={})


def infested(store: Store, unit: str, place: str, size: int) -> Store:
    """About `size` characters in all, shared out among the samples."""
    paths = samples(store)
    run = (unit * (size // len(unit) // len(paths))).encode()
    contents = {}
    for path in paths:
        data = store.snapshot.files[path].data
        in_header = data.replace(b": ", b": " + run, 1)
        contents[path] = in_header if place == "header" else data + b"\n" + run + b" b.md\n"
    return with_contents(store, contents)


def audit_and_plan(store: Store, layout: Layout) -> Audit:
    audit = run_audit(store, layout)
    planned = {offer.mechanism: offer for offer in audit.offers}
    list(offered_groups(replace(audit, offers=tuple(planned.values()))))
    return audit


def _seconds(store: Store, layout: Layout) -> float:
    start = time.process_time()
    audit_and_plan(store, layout)
    return time.process_time() - start


def _faults(name: str, size: int) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as home:
        layout, store = demo_store(name, Path(home))
    audit_and_plan(store, layout)
    for unit in UNITS:
        for place in PLACES:
            small, large = (
                _seconds(infested(store, unit, place, n), layout) for n in (size // _FACTOR, size)
            )
            if large > max(_NOISE_SECONDS, small * _WORST_GROWTH):
                yield f"{name}: {unit!r} in the {place}: {small:.2f} s, then {large:.2f} s"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layouts", nargs="*", default=DEMOS)
    parser.add_argument("--size", type=int, default=1_000_000, help="the larger one, in characters")
    args = parser.parse_args()
    count = 0
    for name in args.layouts:
        for fault in _faults(name, args.size):
            print(fault, flush=True)
            count += 1
    cases = len(args.layouts) * len(UNITS) * len(PLACES)
    print(f"{count} of {cases} cases took over {_WORST_GROWTH}x the time for {_FACTOR}x the size")
    return 1 if count else 0


if __name__ == "__main__":
    sys.exit(main())
