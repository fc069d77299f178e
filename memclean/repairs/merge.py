"""Make one note of two, and account for every line of the one that goes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.repairs.notes.merged_text import combined, dropped_lines
from memclean.repairs.offer import Offer
from memclean.repairs.removal import supersede
from memclean.store.draft import Draft
from memclean.store.store import Store
from memclean.text.wording import listed

# More than this in one preview could not be read.
_MOST_AT_ONCE = 20


class Twins(NamedTuple):
    """A finding's data: the notes whose body is exactly that of the finding's own note."""

    paths: tuple[str, ...]


def offer_merge(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    for finding in findings:
        left, right = finding.path, finding.related[0]
        twins = finding.data.paths[1:_MOST_AT_ONCE] if isinstance(finding.data, Twins) else ()
        yield _offer(left, (right, *twins), [finding], "keep left")
        yield _offer(right, (left, *twins), [finding], "keep right")
        if finding.data == Twins(()):
            yield _combine_offer(left, right, finding)


def merge_offer(
    keep: str, drop: str, findings: Sequence[Finding] = (), text: str | None = None
) -> Offer:
    """`text` is the survivor's whole new source; without it, the survivor stays as it is."""
    return _offer(keep, (drop,), findings, "", text)


def _offer(
    keep: str,
    drops: Sequence[str],
    findings: Sequence[Finding],
    choice: str,
    text: str | None = None,
) -> Offer:
    title = f"Keep {keep} and archive {listed(drops)}"
    if text is not None:
        title = f"Merge {listed(drops)} into {keep}"
    return Offer(
        "merge", title, tuple(findings), lambda draft, _: _merge(draft, keep, drops, text), choice
    )


def _combine_offer(keep: str, drop: str, finding: Finding) -> Offer:
    def plan(draft: Draft, _: Sequence[Finding]) -> None:
        _merge(draft, keep, [drop], combined(draft.document(keep), draft.document(drop)))

    return Offer("merge", f"Combine {drop} into {keep} and archive it", (finding,), plan, "combine")


def _merge(draft: Draft, keep: str, drops: Sequence[str], text: str | None) -> None:
    if keep in drops:
        raise Refused("a note cannot be merged into itself")
    before = [draft.document(path) for path in (keep, *drops)]
    if text is not None:
        if not text.strip():
            raise Refused("the merged note is empty")
        draft.write(keep, text)
    dropped = dropped_lines(draft.document(keep).source, *before)
    draft.rely_on(keep)
    draft.remarks.append(f"{keep} supersedes {listed(drops, _MOST_AT_ONCE)}.")
    supersede(draft, drops, keep)
    draft.remarks += [f"Dropped {path}:{line}: {shown}" for path, line, shown in dropped]
    if not dropped:
        draft.remarks.append("No line is dropped.")
