"""Stores with long indexes, and an audit that runs the index rules alone."""

from msgspec.structs import replace

from memclean.audit.groups import build_group
from memclean.layouts.notes.layout import NOTES
from memclean.model.group import with_changes
from memclean.rules.index import INDEX_RULES
from tests.stores import NOW, audit_of, note

INDEX_ONLY = replace(NOTES, rules=INDEX_RULES)


def audit(files, **inputs):
    return audit_of(files, layout=INDEX_ONLY, **inputs)


def findings(rule, files, **inputs):
    return [finding for finding in audit(files, **inputs).findings if finding.rule == rule]


def store_with(index, *names, **others):
    """An index, and a note for each stem."""
    notes = {f"{name}.md": note(name.rpartition("/")[2]) for name in names}
    return {"MEMORY.md": index, **notes, **{f"{stem}.md": text for stem, text in others.items()}}


def long_store(count, type="project", hook="a hook"):
    notes = {f"n{n:03}.md": note(f"n{n:03}", type=type) for n in range(count)}
    return {"MEMORY.md": "".join(f"- [N {p[1:-3]}]({p}) — {hook}\n" for p in notes), **notes}


def applied(files, offer, **inputs):
    """The files after an offer, or after the offer that a function makes of the store."""
    before = audit(files, **inputs)
    group = build_group(before, offer(before.store) if callable(offer) else offer)
    snapshot = with_changes(before.store.snapshot, group.changes, NOW.timestamp())
    return {path: file.data for path, file in snapshot.files.items()}


def index_of(files):
    return files["MEMORY.md"].decode()
