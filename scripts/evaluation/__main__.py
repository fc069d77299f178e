"""Measure how far findings and repairs can be believed, on stores inside their checkouts."""

import argparse
from pathlib import Path

from scripts.evaluation.cases import cases_in, report_on, sheet
from scripts.evaluation.figures import read_labels, tables


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.evaluation", description=__doc__)
    parser.add_argument("stores", type=Path, nargs="+", metavar="STORE")
    parser.add_argument("--now", default="2026-12-29", help="the day of the audit")
    parser.add_argument("--labels", type=Path, default=Path(__file__).with_name("labels.tsv"))
    parser.add_argument(
        "--sheet", action="store_true", help="print the unlabelled cases, for a reader to label"
    )
    arguments = parser.parse_args()
    labels = read_labels(arguments.labels)
    reports = [report_on(store, arguments.now) for store in arguments.stores]
    cases = cases_in(reports)
    if arguments.sheet:
        print(sheet([case for case in cases if case.key not in labels]))
    else:
        print(tables(reports, cases, labels))


if __name__ == "__main__":
    main()
