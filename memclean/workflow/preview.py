"""A group as it is shown, before a person decides."""

from collections.abc import Callable, Collection
from functools import cached_property

from msgspec import Struct

from memclean.audit.run import Audit, run_audit
from memclean.audit.topics_after import with_topics_carried
from memclean.model.finding import Finding
from memclean.model.group import RepairGroup, with_changes
from memclean.workflow.gain import tokens_of

Proposal = Callable[[Audit], RepairGroup]
"""Plans a group from any audit, so that it can be planned again when the store changes."""


class Effect(Struct, frozen=True):
    """The findings that a group resolves and creates."""

    resolves: tuple[Finding, ...]
    creates: tuple[Finding, ...]
    tokens: tuple[int, int]
    """What loads in every conversation, before and after."""
    ends: tuple[Finding, ...] = ()
    """Opinions that it is not made for, and that lapse because it changes lines that they quote."""


def effect_between(before: Audit, after: Audit, meant: Collection[str]) -> Effect:
    old, new = ({finding.id for finding in audit.findings} for audit in (before, after))
    gone = [finding for finding in before.findings if finding.id not in new]
    come = [finding for finding in after.findings if finding.id not in old]
    # What is left of an opinion was there before.
    come = [finding for finding in come if not (finding.advisor and finding.is_lead)]
    # A finding that moves to another file with its line is neither resolved nor created.
    moved = {_subject(f) for f in gone if f.key} & {_subject(f) for f in come}
    resolves, creates = (
        tuple(f for f in some if _subject(f) not in moved) for some in (gone, come)
    )
    ends = tuple(f for f in resolves if f.advisor and not f.is_lead and f.id not in meant)
    return Effect(resolves, creates, (tokens_of(before), tokens_of(after)), ends)


def _subject(finding: Finding) -> tuple[str, str, str]:
    return finding.rule, finding.key, finding.message


class Preview(Struct, frozen=True, eq=False, dict=True):
    """A group, and the audit that it was planned from."""

    group: RepairGroup
    audit: Audit
    proposal: Proposal

    @cached_property
    def effect(self) -> Effect:
        """What the group does to the findings, by an audit of the bytes that it would write."""
        store = self.audit.store
        snapshot = with_changes(store.snapshot, self.group.changes, store.now.timestamp())
        after = with_topics_carried(self.audit, self.group, store.revised(snapshot=snapshot))
        return effect_between(self.audit, run_audit(after, self.audit.layout), self.group.findings)
