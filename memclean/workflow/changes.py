"""What others did since the last review, note by note, to accept or to revert."""

import posixpath
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from memclean.audit.groups import build_group
from memclean.audit.run import Audit
from memclean.edits.offer import Offer
from memclean.edits.removal import move_to_archive
from memclean.history.seen import REVERT, Unseen, Versions
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.model.group import Change, RepairGroup
from memclean.model.snapshot import StoreFile
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import listings_of
from memclean.store.links.resolver import joined
from memclean.store.store import INDEX_ROLES, Store
from memclean.text.align import align
from memclean.workflow.keeping import KeepOptions, keep_findings, reopen
from memclean.workflow.preview import Proposal
from memclean.workflow.workflow import Workflow


class ChangeKind(StrEnum):
    REMOVED = "removed"
    CHANGED = "changed"
    ADDED = "added"


class Accepted(Struct, frozen=True):
    """What it takes to bring accepted changes back."""

    known: Versions
    findings: frozenset[str]


class _Index(Struct, frozen=True, eq=False, dict=True):
    """A changed index. The line that lists a changed note belongs to that note's change."""

    old: Document
    new: Document
    notes: frozenset[str]

    @cached_property
    def owners(self) -> set[str]:
        """The notes whose lines differ, and the index itself if any other line does."""
        return {owner for _, owner, side in self._lines if side}

    def with_changes_of(self, is_wanted: Callable[[str], bool], base: Document) -> StoreFile:
        """Return the old index with some owners' changes, in the line ends of `base`."""
        lines = (text for text, owner, side in self._lines if side != "+-"[is_wanted(owner)])
        text = "\n".join(lines)
        whole = next((one for one in (base, self.old, self.new) if one.source == text), None)
        return whole.file if whole else replace(base.file, data=base.decoded.respell(text))

    @cached_property
    def _lines(self) -> list[tuple[str, str, str]]:
        """Each line of either version, with its owner and its sign in a diff."""
        old, new = (list(self._owned(version)) for version in (self.old, self.new))
        lines: list[tuple[str, str, str]] = []
        for block in align([text for text, _ in old], [text for text, _ in new]):
            lines += ((*old[at], "" if block.same else "-") for at in block.old)
            lines += ((*new[at], "+") for at in block.new if not block.same)
        return lines

    def _owned(self, index: Document) -> Iterator[tuple[str, str]]:
        owners: dict[int, str] = {}
        for link, entry in listings_of(index).items():
            path = joined(index.folder, link.target)
            path = path if posixpath.splitext(path)[1] else f"{path}.md"
            if path in self.notes and len(entry.listed) == 1:
                last = index.line_at(entry.block.start + len(entry.text.rstrip("\n")))
                owners |= dict.fromkeys(range(entry.line, last + 1), path)
        for number, text in enumerate(index.source.split("\n"), 1):
            yield text, owners.get(number, index.path)


class Changes(Struct, frozen=True, eq=False, dict=True):
    store: Store
    unseen: Unseen

    @cached_property
    def paths(self) -> list[str]:
        """One for each decision, with what was lost first."""
        explained = {
            p for p, index in self._indexes.items() if index.owners and p not in index.owners
        }
        paths = (path for path in self.unseen.known if path not in explained)
        return sorted(paths, key=lambda path: list(ChangeKind).index(self.kind(path)))

    def kind(self, path: str) -> ChangeKind:
        if self.unseen.known[path] is None:
            return ChangeKind.ADDED
        return ChangeKind.CHANGED if path in self.store.documents else ChangeKind.REMOVED

    def by_kind(self) -> dict[ChangeKind, list[str]]:
        """Every file, an index that only follows its notes included."""
        known = self.unseen.known
        return {kind: [p for p in known if self.kind(p) is kind] for kind in reversed(ChangeKind)}

    def diff(self, path: str) -> list[Change]:
        """The file's change, and that of the index lines which list it."""
        known = self.unseen.known
        return [
            Change(name, _data(known[name]), _data(file))
            for name, file in self.accepted([path]).items()
        ]

    def accepted(self, paths: Sequence[str]) -> Versions:
        """Return the versions that the person knows once they have seen these changes."""
        wanted = set(paths)
        versions = {path: self.store.snapshot.files.get(path) for path in paths}
        for path, index in self._indexes.items():
            if index.owners & wanted:
                versions[path] = index.with_changes_of(wanted.__contains__, index.new)
        return versions

    def revert(self, draft: Draft, path: str) -> None:
        """An added file goes to the archive, so that nothing is lost."""
        known = self.unseen.known[path]
        indexes = {name: one for name, one in self._indexes.items() if path in one.owners}
        for name, index in indexes.items():
            draft.write_bytes(name, index.with_changes_of(path.__ne__, index.new).data)
        if known is None:
            move_to_archive(draft, path)
        elif not draft.exists(path):
            draft.copy(known, path)
        elif path not in indexes:
            draft.write_bytes(path, known.data)

    @cached_property
    def _indexes(self) -> dict[str, _Index]:
        known = self.unseen.known
        pairs = [
            (Document(new.path, old), new)
            for new in self.store.having(*INDEX_ROLES)
            if (old := known.get(new.path))
        ]
        notes = frozenset(known) - {new.path for _, new in pairs}
        return {
            new.path: _Index(old, new, notes)
            for old, new in pairs
            if not any(one.decoded.is_binary or one.decoded.is_uncertain for one in (old, new))
        }


def changes_of(workflow: Workflow) -> Changes | None:
    """What others changed in the store. None on a first visit."""
    store, unseen = workflow.store, workflow.unseen
    return Changes(store, unseen) if unseen else None


def accept(workflow: Workflow, changes: Changes, paths: Sequence[str]) -> Accepted:
    """Accept the changes as they were shown. That also answers "did you mean to lose this?"."""
    versions = changes.accepted(paths)
    workflow.know(versions)
    lost = [f for f in workflow.audit.findings if f.rule == "files-vanished" and f.path in versions]
    if lost:
        keep_findings(workflow, lost, KeepOptions("accepted as a change"))
    known = {path: changes.unseen.known[path] for path in versions}
    return Accepted(known, frozenset(finding.id for finding in lost))


def take_back(workflow: Workflow, accepted: Accepted) -> None:
    workflow.know(accepted.known)
    if accepted.findings:
        reopen(workflow, accepted.findings)


def reverted(workflow: Workflow, path: str) -> Proposal:
    def plan(audit: Audit) -> RepairGroup:
        changes = changes_of(workflow)
        if changes is None or path not in changes.paths:
            raise Refused(f"{path} is as it was at the last review")
        kind = changes.kind(path)
        if kind is ChangeKind.ADDED and "archive" in audit.layout.withheld:
            raise Refused(
                f"files are not removed from a {audit.layout.name} store, but can be edited"
            )

        def revert(draft: Draft, _: Sequence[Finding]) -> None:
            changes.revert(draft, path)

        verb = {
            ChangeKind.ADDED: "Archive the new",
            ChangeKind.CHANGED: "Revert",
            ChangeKind.REMOVED: "Bring back",
        }
        return build_group(audit, Offer(REVERT, f"{verb[kind]} {path}", (), revert))

    return plan


def _data(file: StoreFile | None) -> bytes | None:
    return file.data if file else None
