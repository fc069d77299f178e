"""Notes that an earlier snapshot had, and that memclean did not remove."""

from collections.abc import Iterator, Sequence

from memclean.edits.offer import Offer
from memclean.model.finding import Clue, Finding, Severity
from memclean.model.snapshot import StoreFile
from memclean.rules.missing_notes.emptied import lost_entries, with_entries_back
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.store import Store
from memclean.text.wording import counted, listed


def check(store: Store) -> Iterator[Finding[StoreFile]]:
    for gone in store.evidence.vanished:
        if gone.path not in store.documents:
            message = "Gone since an earlier snapshot, and memclean did not remove it."
        elif lost := lost_entries(store, Document(gone.path, gone.file)):
            most = counted(len(lost), "entry", "entries")
            message = f"Has lost {most} since an earlier snapshot, most of what it held."
        else:
            continue
        yield FILES_VANISHED.finding(
            gone.path,
            message,
            key=gone.file.digest,
            evidence=(Clue(f"Last seen in snapshot {gone.snapshot}", when=gone.last_seen),),
        ).carrying(gone.file)


def offer_restore(store: Store, findings: Sequence[Finding[StoreFile]]) -> Iterator[Offer]:
    def restore(draft: Draft, ticked: Sequence[Finding[StoreFile]]) -> None:
        for finding in ticked:
            if (new := store.documents.get(finding.path)) is None:
                draft.copy(finding.data, finding.path)
            else:
                old = Document(finding.path, finding.data)
                draft.write(finding.path, with_entries_back(store, old, new))

    def title(ticked: Sequence[Finding[StoreFile]]) -> str:
        emptied = [finding.path for finding in ticked if finding.path in store.documents]
        parts = [counted(len(ticked) - len(emptied), "vanished note")] * (
            len(ticked) > len(emptied)
        )
        return "Restore " + " and ".join(
            parts + [f"the entries of {listed(emptied)}"] * bool(emptied)
        )

    yield Offer("restore", title, tuple(findings), restore, is_batch=True)


FILES_VANISHED = Rule(
    name="files-vanished",
    severity=Severity.WARNING,
    heading="Notes that vanished",
    finds="A note of an earlier snapshot that is gone, or an index or one-file memory that has "
    "lost most of its entries, without memclean's doing.",
    why="Agents delete notes while they consolidate, and sync tools lose them. Neither tells you.",
    repair="`restore` brings them back from the snapshot. Keep the finding to dismiss it.",
    check=check,
    planners=(offer_restore,),
)
