"""Notes, or entries, that are copies of one another."""

from collections.abc import Iterator, Sequence

from memclean.edits.entries import is_removable, remove_offer
from memclean.edits.offer import Offer
from memclean.model.finding import Clue, Finding, Severity
from memclean.model.passage import Compared
from memclean.rules.duplicates.clusters import clusters_of, members
from memclean.rules.duplicates.copies import CopyKind
from memclean.rules.duplicates.find_pairs import Pair
from memclean.rules.duplicates.fixes.by_kind import offer_merge_notes
from memclean.rules.duplicates.fixes.merge import Twins
from memclean.rules.duplicates.line_profile import LineProfile, line_profiles
from memclean.rules.duplicates.side_by_side import side_by_side
from memclean.rules.rule import Rule
from memclean.store.store import Store
from memclean.text.wording import clipped, counted

_MESSAGES = {
    CopyKind.SAME: "Has the same text as {other} (100% similar)",
    CopyKind.EDITED: "Is nearly a copy of {other} ({share} similar)",
    CopyKind.CONTAINED: "Already holds the text of {other} ({share} of it)",
}
_MOST_SHOWN = 6


def check(store: Store) -> Iterator[Finding[Twins | Compared]]:
    """One finding for each set of copies."""
    return (_finding(store, cluster) for cluster in clusters_of(store))


def _finding(store: Store, cluster: list[Pair]) -> Finding[Twins | Compared]:
    left, right, _, likeness, _ = cluster[0]
    assert likeness
    copies = [copy.passage for copy in members(cluster)]
    if likeness.kind is CopyKind.CONTAINED and len(left.source) < len(right.source):
        left, right = right, left
        copies[:2] = copies[1], copies[0]
    entries = copies if isinstance(left, LineProfile) else []
    message = _MESSAGES[likeness.kind].format(other=copies[1].place, share=f"{likeness.share:.0%}")
    if more := len(copies) - 2:
        one, many = ("entry", "entries") if entries else ("note", "notes")
        message += f"; {counted(more, f'more {one} repeats', f'more {many} repeat')} it"
    quotes = (Clue(clipped(e.text, 200), e.place, e.path, e.line) for e in entries[:_MOST_SHOWN])
    finding = NEAR_DUPLICATE.finding(
        copies[0].path, message + ".", evidence=tuple(quotes), **side_by_side(store, copies)
    )
    if entries:
        return finding.carrying(Compared(tuple(entries)))
    same = [p.right for p in cluster if p.left is left and p.right.fingerprint == left.fingerprint]
    return finding.carrying(Twins(tuple(twin.document.path for twin in same)))


def _offer_one_entry(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """Leave one of the entries. That is preselected if it has every word of the others."""
    profiles = {line.passage: line for line in line_profiles(store)}
    for finding in findings:
        copies = finding.data.entries if isinstance(finding.data, Compared) else ()
        # An entry under a heading of its own may hold in fewer cases.
        ranked = sorted(copies, key=lambda e: (len(profiles[e].context), -len(profiles[e].words)))
        for stays in ranked[:_MOST_SHOWN]:
            goes = [entry for entry in copies if entry != stays]
            if all(is_removable(store.documents[entry.path], entry) for entry in goes):
                says_all = all({*profiles[e].words} <= {*profiles[stays].words} for e in goes)
                yield remove_offer(goes, [finding], says_all and stays == ranked[0])


NEAR_DUPLICATE = Rule(
    name="near-duplicate",
    severity=Severity.WARNING,
    heading="Notes that are copies",
    finds=(
        "Notes that share over 70% of their lines, lightly edited copies, and a note whose text "
        "another contains. Also entries that repeat within an index or a one-file memory. "
        "Many copies are one finding."
    ),
    why=(
        "Each copy takes a line of the index. When one is corrected, the other goes on telling "
        "the agent the old story."
    ),
    repair=(
        "Merge them: keep either note, or combine the two. The superseded note is archived, links "
        "to it follow the survivor, and the preview lists every line that is dropped. Of repeated "
        "entries, `remove-entry` leaves one."
    ),
    check=check,
    planners=(offer_merge_notes, _offer_one_entry),
)
