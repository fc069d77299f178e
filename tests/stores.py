"""Build stores for tests, in memory or on disk, and repair them."""

import os
from datetime import UTC, datetime

import pytest

from memclean.audit.groups import build_group, offered_groups
from memclean.audit.run import run_audit
from memclean.layouts.notes.layout import NOTES
from memclean.model.finding import Severity
from memclean.model.group import with_changes
from memclean.model.snapshot import Snapshot, StoreFile
from memclean.store.document import Document
from memclean.system.native import is_usable_path

NOW = datetime(2026, 9, 15, 12, tzinfo=UTC)
WRITTEN = datetime(2026, 6, 1, 9, tzinfo=UTC)


def note(name, body="A fact.", type="user", description=None, **fields):
    extra = "".join(f"{key}: {value}\n" for key, value in fields.items())
    description = description or f"About {name}"
    return f"---\nname: {name}\ndescription: {description}\ntype: {type}\n{extra}---\n{body}\n"


def fenced(block):
    return f"---\n{block}\n---\nBody\n"


def indexed(files):
    """The files, with an index that lists them all."""
    return {"MEMORY.md": "".join(f"- [{path[:-3]}]({path}) — a hook\n" for path in files), **files}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def document_of(text):
    return Document("a.md", StoreFile(text.encode()))


def snapshot_of(files):
    mtime = WRITTEN.timestamp()
    return Snapshot({path: StoreFile(as_bytes(data), mtime=mtime) for path, data in files.items()})


def audit_of(files, layout=NOTES, now=NOW, **inputs):
    snapshot = files if isinstance(files, Snapshot) else snapshot_of(files)
    store = layout.store_of(snapshot, now, **inputs)
    audit = run_audit(store, layout)
    if audit.failure:
        # The audit hides what a rule raised; raise it again for the traceback.
        for rule in layout.rules:
            findings = list(rule.check(store))
            for planner in rule.planners:
                list(planner(store, findings))
    assert audit.failure is None
    return audit


def found(rule, files, **inputs):
    return [finding for finding in audit_of(files, **inputs).findings if finding.rule == rule]


def groups_of(audit, mechanism):
    return [group for _, group in offered_groups(audit) if group.mechanism == mechanism]


def repaired(audit, mechanism, choice=""):
    """The files after the first such offer. Holds what every repair must keep to."""
    ready = (offer for offer in audit.offers if not offer.question)
    offer = next(o for o in ready if o.mechanism == mechanism and choice in ("", o.choice))
    group = build_group(audit, offer)
    snapshot = with_changes(audit.store.snapshot, group.changes, audit.store.now.timestamp())
    after = run_audit(audit.store.revised(snapshot=snapshot), audit.layout)
    assert after.failure is None
    assert not set(group.findings) & {finding.id for finding in after.findings}
    assert _criticals(after) <= _criticals(audit)
    if group.findings:
        assert group.id not in [again.id for _, again in offered_groups(after)]
    return {path: file.data for path, file in snapshot.files.items()}


def _criticals(audit):
    return sum(finding.severity is Severity.CRITICAL for finding in audit.findings)


def write_tree(root, files):
    if not all(is_usable_path(str(name)) for name in (root.name, *files)):
        pytest.skip("needs a file name that this system forbids")
    root.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(as_bytes(content))
        os.utime(root / name, (WRITTEN.timestamp(),) * 2)
    return root


def read_tree(root):
    paths = sorted(path for path in root.rglob("*") if path.is_file() and not path.is_symlink())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
