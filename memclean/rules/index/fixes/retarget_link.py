"""Point links at the note that they were meant for."""

from collections.abc import Iterator, Sequence
from functools import partial

from memclean.edits.links import retargeted
from memclean.edits.offer import Offer
from memclean.model.finding import Finding
from memclean.store.draft import Draft
from memclean.store.links.graph import Edge
from memclean.store.links.guesses import meant_by
from memclean.store.store import Store
from memclean.text.splice import Splice


def offer_retarget(store: Store, findings: Sequence[Finding[Edge | None]]) -> Iterator[Offer]:
    """One offer a note. A link's finding carries its `Edge`; an orphan may be cured too."""
    links: dict[str, list[Finding[Edge | None]]] = {}
    for finding in findings:
        if finding.data and (meant := meant_by(store, finding.data)):
            links.setdefault(meant.path, []).append(finding)
    orphans = {finding.path: finding for finding in findings if finding.rule == "orphan"}
    for path, some in links.items():
        edges = [finding.data for finding in some if finding.data]
        is_cured = path in orphans and any(edge.source is store.index for edge in edges)
        yield Offer(
            "retarget-link",
            f"Point {'the link' if len(some) == 1 else f'{len(some)} links'} to {path}",
            (*some, orphans[path]) if is_cured else tuple(some),
            partial(_retarget, path, edges),
        )


def _retarget(path: str, edges: list[Edge], draft: Draft, _: Sequence[Finding]) -> None:
    splices: dict[str, set[Splice]] = {}
    for source, link, *_rest in edges:
        splices.setdefault(source.path, set()).update(retargeted(source, link, path))
    draft.rely_on(path)
    for source_path, some in splices.items():
        draft.splice(source_path, some)
    if meant := meant_by(draft.store, edges[0]):
        draft.remarks.append(meant.reason)
