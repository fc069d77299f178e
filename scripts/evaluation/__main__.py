"""Measure how far the findings can be believed. STORES is a folder of real stores."""

import argparse
from pathlib import Path

from scripts.evaluation import dates, feedback, findings, pairs
from scripts.evaluation.stores import read_stores


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.evaluation", description=__doc__)
    parser.add_argument("stores", type=Path, metavar="STORES")
    parser.add_argument(
        "--labels",
        type=Path,
        action="append",
        default=[],
        metavar="TSV",
        help="more pair labels, in the columns store, file_a, file_b and label",
    )
    parser.add_argument("--errors", metavar="SET", help="list the cases of this set that go wrong")
    arguments = parser.parse_args()
    if not arguments.stores.is_dir():
        parser.error(f"{arguments.stores} is not a folder")
    if missing := [table for table in arguments.labels if not table.is_file()]:
        parser.error(f"{missing[0]} is not a file")
    stores = read_stores(arguments.stores)
    if not any(store.memories for store in stores.values()):
        parser.error(f"{arguments.stores} holds no store with notes")
    print(
        *findings.sections(stores),
        pairs.section(stores, arguments.labels, arguments.errors),
        feedback.section(arguments.errors),
        dates.section(arguments.errors),
        sep="\n\n",
    )


if __name__ == "__main__":
    main()
