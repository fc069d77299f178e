"""Carry what a person has decided about topics across one of their own repairs."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from memclean.audit.keeps import basis_of, keep_for
from memclean.audit.run import Audit
from memclean.model.finding import Finding
from memclean.model.group import RepairGroup
from memclean.model.passage import Topic
from memclean.model.settings import Keep
from memclean.rules.duplicates.overlap import OVERLAP
from memclean.rules.duplicates.topics import topic_names, topics_after
from memclean.store.store import Store


def with_topics_carried(before: Audit, group: RepairGroup, after: Store) -> Store:
    """The repaired store, with settings under which no topic comes up or comes back."""
    listed = [f for f in before.findings if f.rule == OVERLAP.name]
    kept = [(f, keep) for f, keep in before.kept if f.rule == OVERLAP.name]
    if not (before.store.settings.topics or listed or kept):
        return after
    settled = [f.data for f in listed if f.id in group.findings and isinstance(f.data, Topic)]
    topics = topics_after(before.store, after, settled)
    after = after.revised(settings=replace(after.settings, topics=topics))
    still_open = {name for finding in listed for name in _names(after, finding)}
    by_name = {name: keep for f, keep in kept for name in _names(after, f) - still_open}
    if keeps := {keep.id: keep for keep in _renewed(after, by_name)}:
        settings = replace(after.settings, keeps={**after.settings.keeps, **keeps})
        return after.revised(settings=settings)
    return after


def _names(store: Store, finding: Finding) -> set[str]:
    return (
        topic_names(store.settings.topics, finding.data)
        if isinstance(finding.data, Topic)
        else set()
    )


def _renewed(store: Store, by_name: Mapping[str, Keep]) -> Iterator[Keep]:
    """A keep on the same terms for each kept topic that the repair has changed."""
    for finding in OVERLAP.check(store) if by_name else ():
        names = _names(store, finding) & by_name.keys()
        if names and not keep_for(store, finding):
            subject = {"id": finding.id, "rule": finding.rule, "path": finding.path}
            yield replace(by_name[min(names)], **subject, basis=basis_of(store, finding))
