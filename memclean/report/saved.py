"""Write a report to a file, and read a saved one back."""

import os
from pathlib import Path

from memclean.config.table import Table, read_versioned
from memclean.model.errors import Blocked
from memclean.model.finding import Severity
from memclean.report.as_json import SCHEMA
from memclean.report.as_markdown import markdown_lines
from memclean.sources.discovery.given_path import checked, given_path
from memclean.system.atomic import write_private
from memclean.workflow.since import SavedFinding, SavedReport
from memclean.workflow.workflow import Workflow

MOST_MEGABYTES = 100


def destination(workflow: Workflow, name: str) -> Path:
    """Where a report may go: never into the store, and never over a device or a folder."""
    file = Path(os.path.realpath(os.path.expanduser(checked(name, "The file"))))
    root, scope = workflow.location.root, workflow.layout.scope
    if file.is_relative_to(root) and scope.reads(file.relative_to(root).as_posix()):
        raise Blocked(f"{file} is inside the store. Save the report somewhere else.")
    if not os.path.isdir(file.parent):
        raise Blocked(f"{file} cannot be written: there is no folder {file.parent}.")
    if os.path.exists(file) and not os.path.isfile(file):
        raise Blocked(f"{file} cannot be written: it is not a regular file.")
    return file


def save(workflow: Workflow, name: str, text: str) -> Path:
    """Write a report to the named file, outside the store."""
    file = destination(workflow, name)
    try:
        write_private(file, text.encode())
    except OSError as error:
        raise Blocked(f"{file} cannot be written: {error.strerror}.") from None
    return file


def export_markdown(workflow: Workflow, name: str) -> Path:
    return save(workflow, name, "".join(f"{line}\n" for line in markdown_lines(workflow)))


def read_baseline(name: str) -> dict[str, Severity]:
    """Return the severity of each finding in a saved report, open or kept, by its id."""
    report = _read_report(name)
    return {
        row.required("id", str): Severity(row.choice("severity", *Severity) or Severity.INFO)
        for row in (*report.tables("findings"), *report.tables("kept"))
    }


def _read_report(name: str) -> Table:
    file = given_path(name, "The report")
    if (report := read_versioned(file, "schema", SCHEMA, MOST_MEGABYTES)) is None:
        raise Blocked(f"{file} is damaged, or is no memclean report. `audit --save` writes one.")
    report.required("findings", list)
    return report


def read_saved(name: str) -> SavedReport:
    """Read a report that `audit --save` wrote."""
    report = _read_report(name)
    store, options = report.table("store"), report.table("options")
    return SavedReport(
        store=store.required("path", str),
        layout=store.get("layout", str),
        snapshot=report.get("snapshot", str),
        findings=tuple(
            SavedFinding(*(row.required(key, str) for key in ("id", "rule", "path", "message")))
            for row in report.tables("findings")
        ),
        project=store.get("project", str),
        sessions=options.get("sessions", str),
        no_sessions=options.get("no_sessions", bool) or False,
    )
