"""A store that its agent no longer finds."""

from collections.abc import Iterator

from memclean.edits.index.new_entries import INDEX_NAME
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.missing_notes.fixes.adopt import Adoption, adoption_from, offer_adopt
from memclean.rules.rule import Rule
from memclean.store.store import Store
from memclean.text.wording import clipped


def check(store: Store) -> Iterator[Finding[Adoption | None]]:
    index = store.index.path if store.index else INDEX_NAME
    if store.evidence.never_loaded and store.documents:
        yield STRANDED_STORE.finding(
            index,
            f"The agent never loads this store: {store.evidence.never_loaded}.",
            evidence=(Clue("Open the live store with --adopt-from and this store's path."),),
        )
    for stranded in store.evidence.stranded:
        adoption = adoption_from(store, stranded)
        if adoption.notes or adoption.facts:
            lacking = [*(note.path for note in adoption.notes), *(f.text for f in adoption.facts)]
            yield STRANDED_STORE.finding(
                index,
                f"A store that never loads holds {adoption.extent} missing here.",
                # With a line, a decision to keep it outlasts the index's daily growth.
                line=1 if store.index else None,
                key=stranded.path,
                evidence=(
                    Clue(stranded.reason, stranded.path),
                    *(Clue(clipped(t, 120)) for t in lacking),
                ),
            ).carrying(adoption)


STRANDED_STORE = Rule(
    name="stranded-store",
    severity=Severity.WARNING,
    heading="Stranded stores",
    finds="A store whose project was moved or renamed, or a twin under an older folder name.",
    why="The agent finds a store by its project's path. After a move it starts with no memory.",
    repair="In the live store, `adopt` copies the notes and their index lines. The source stays.",
    check=check,
    planners=(offer_adopt,),
)
