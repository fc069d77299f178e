"""Settle a conflict by the sentence that holds: whatever says otherwise goes."""

from collections.abc import Sequence

from memclean.edits.entries import remove_entries, replace_entry
from memclean.edits.offer import Offer
from memclean.edits.removal import move_to_archive, supersede
from memclean.model.errors import Refused
from memclean.model.finding import Clue, Finding
from memclean.model.passage import PassageKind
from memclean.rules.duplicates.fixes.merge import is_protected
from memclean.rules.duplicates.fixes.note_parts import assembled, parts_of
from memclean.rules.duplicates.fixes.settle import with_words
from memclean.store.draft import Draft
from memclean.store.passages import passages_of
from memclean.store.store import Store
from memclean.text.wording import listed

_DASHES = " \t-–—:："


def sides_of(store: Store, finding: Finding) -> list[Clue]:
    """List the sentences that a conflict quotes. One from an instruction file has no path."""
    return [clue for clue in finding.evidence if clue.line or ":" in clue.source]


def holding_offer(store: Store, finding: Finding, holds: Clue) -> Offer:
    """Make the group that takes out every other side."""
    losers = [side for side in sides_of(store, finding) if side != holds]
    if outside := next((side for side in losers if side.path not in store.documents), None):
        raise Refused(f"then {outside.source} must change, and memclean writes only in the store")

    def plan(draft: Draft, _: Sequence[Finding]) -> None:
        for side in sorted(losers, key=lambda side: -(side.line or 0)):
            _take_out(draft, side.path or "", side.line or 1, holds)

    return Offer("edit", f"Let this hold: {holds.text}", (finding,), plan)


def _take_out(draft: Draft, path: str, line: int, holds: Clue) -> None:
    store, document = draft.store, draft.store.documents[path]
    passages = passages_of(store, document)
    passage = next((p for p in reversed(passages) if p.line <= line), passages[0])
    if passage.kind is PassageKind.ENTRY:
        remove_entries(draft, [passage])
    elif passage.kind is PassageKind.HOOK and holds.path in passage.notes:
        replace_entry(draft, passage, with_words(store, passage, holds.text))
    elif passage.kind is PassageKind.HOOK:
        # Another note's words would misdescribe this one, so only its link stays.
        replace_entry(draft, passage, with_words(store, passage, "").rstrip(_DASHES))
        draft.remarks.append(f"{listed(passage.notes)} is unchanged, and may still say it.")
    else:
        parts = parts_of(document)
        part = next((p for p in reversed(parts) if p.line <= line), None)
        opening = [p for p in parts if not p.section]
        # A note's Why and How to apply stand or fall with its one point.
        if part and (opening != [part] or is_protected(path)) and len(parts) > 1:
            draft.write(path, assembled(document, set(parts) - {part}))
        elif _is_other_note(store, holds, path):
            supersede(draft, [path], holds.path or "", unlike=[path])
        else:
            move_to_archive(draft, path)


def _is_other_note(store: Store, side: Clue, than: str) -> bool:
    document = store.documents.get(side.path or "")
    passages = passages_of(store, document) if document and side.path != than else []
    return any(passage.kind is PassageKind.NOTE for passage in passages)
