"""Schema stores for tests."""

from memclean.layouts.schema.layout import SCHEMA
from tests.stores import audit_of

ENTRY = "## [2026-09-15T12:00:00Z] repair\n"
INES = "people/ines_vale.md"
QUAY = "projects/quay/quay.md"
HABITS = "patterns/habits.md"
PRIORITIES = "attention/current_priorities.md"


def page(body, **fields):
    """A key set to None is left out."""
    lines = "".join(f"{key}: {value}\n" for key, value in fields.items() if value)
    return f"---\n{lines}---\n\n{body}\n"


def person(body="# Ines Vale", **changes):
    fields = {
        "name": "Ines Vale",
        "source_key": "ines@example.org",
        "role": "Scheduler",
        "relationship": "Approves berths.",
        "importance": "high",
        "last_interaction": "2026-09-01",
        "interaction_frequency": "weekly",
    }
    return page(body, **fields | changes)


def project(body="# Quay", **changes):
    fields = {"name": "Quay", "priority": "high", "role": "owner", "updated": "2026-09-01"}
    return page(body, **fields | changes)


def pattern(body="Starts early. (inferred)", **changes):
    return page(body, **{"type": "patterns", "updated": "2026-09-01", "decay": "monthly"} | changes)


def priorities(body="- Book the barge.", **changes):
    fields = {"type": "current_priorities", "updated": "2026-09-15", "decay": "daily"}
    return page(body, **fields | changes)


def index(body):
    return page(body, type="index", updated="2026-09-01")


def store(files):
    """The files, with an index that lists them all."""
    entries = "\n".join(f"- [Page]({path}) — a hook" for path in files)
    return {"index.md": index(entries), **files}


def audit(files, **inputs):
    return audit_of(files, SCHEMA, **inputs)


def rules_found(files, **inputs):
    return [finding.rule for finding in audit(files, **inputs).findings]


def mechanisms(files):
    return [offer.mechanism for offer in audit(files).offers if offer.findings]
