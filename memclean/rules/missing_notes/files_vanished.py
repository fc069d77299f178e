"""Notes that an earlier snapshot had, and that memclean did not remove."""

from collections.abc import Iterator, Sequence

from memclean.edits.offer import Offer
from memclean.model.finding import Clue, Finding, Severity
from memclean.model.snapshot import StoreFile
from memclean.rules.rule import Rule
from memclean.store.draft import Draft
from memclean.store.store import Store
from memclean.text.wording import counted


def check(store: Store) -> Iterator[Finding[StoreFile]]:
    for gone in store.evidence.vanished:
        if gone.path not in store.documents:
            yield FILES_VANISHED.finding(
                gone.path,
                "Gone since an earlier snapshot, and memclean did not remove it.",
                key=gone.file.digest,
                evidence=(Clue(f"Last seen in snapshot {gone.snapshot}", when=gone.last_seen),),
            ).carrying(gone.file)


def offer_restore(store: Store, findings: Sequence[Finding[StoreFile]]) -> Iterator[Offer]:
    def restore(draft: Draft, ticked: Sequence[Finding[StoreFile]]) -> None:
        for finding in ticked:
            draft.copy(finding.data, finding.path)

    yield Offer(
        "restore",
        lambda ticked: f"Restore {counted(len(ticked), 'vanished note')}",
        tuple(findings),
        restore,
        is_batch=True,
    )


FILES_VANISHED = Rule(
    name="files-vanished",
    severity=Severity.WARNING,
    heading="Notes that vanished",
    finds="A note that an earlier snapshot had, that is gone, and that memclean did not remove.",
    why="Agents delete notes while they consolidate, and sync tools lose them. Neither tells you.",
    repair="`restore` brings the notes back from the snapshot. Keep the finding to dismiss it.",
    check=check,
    planners=(offer_restore,),
)
