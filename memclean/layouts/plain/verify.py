"""What is never done to a plain store, whoever asks."""

from collections.abc import Iterator, Sequence

from memclean.layouts.plain.facts import host_in
from memclean.model.group import Change
from memclean.store.store import Store


def verify(store: Store, mechanism: str, changes: Sequence[Change]) -> Iterator[str]:
    host = host_in(store)
    for change in changes:
        if change.after is None and change.path.lower() in host.essential:
            yield f"{host.name} looks for {change.path} by name, so it is never moved or removed"
    yield from host.objections(store, mechanism, changes)
