"""Audit an agent's folder on disk."""

from memclean.layouts.plain.layout import PLAIN
from tests.layouts.on_disk import audit_folder
from tests.stores import repaired, write_tree

FACT = (
    "Run the booking tests against a real SQLite file, since a mock once hid a broken migration.\n"
    "Each test gets a fresh database in a temp folder, seeded with the studio's three kilns.\n"
)


def audit(root, files):
    result = audit_folder(write_tree(root, files), PLAIN)
    assert result.failure is None
    return result


def rules(audit):
    return [finding.rule for finding in audit.findings]


def messages(audit):
    return [finding.message for finding in audit.findings]


def texts_after(audit, mechanism, choice=""):
    return {path: data.decode() for path, data in repaired(audit, mechanism, choice).items()}
