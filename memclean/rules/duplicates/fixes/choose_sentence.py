"""Settle a conflict by the sentence that holds: whatever says otherwise goes."""

from collections.abc import Sequence

from memclean.edits.entries import remove_entries, replace_entry
from memclean.edits.offer import Offer
from memclean.edits.removal import archive_all, supersede
from memclean.language.splitting import split_sentences
from memclean.model.errors import Refused
from memclean.model.finding import Clue, Finding
from memclean.model.passage import Passage, PassageKind
from memclean.rules.duplicates.fixes.merge import is_protected
from memclean.rules.duplicates.fixes.note_parts import Part, assembled, parts_of
from memclean.rules.duplicates.fixes.quoted_sentences import without
from memclean.rules.duplicates.fixes.settle import with_words
from memclean.store.document import Document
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
        quoted: dict[Passage, list[Clue]] = {}
        for side in losers:
            quoted.setdefault(_passage_of(store, side), []).append(side)
        spent = []
        # From the end, so that offsets stay true. Archiving edits other files, so it comes last.
        for passage in sorted(quoted, key=lambda passage: -passage.start):
            if passage.kind is not PassageKind.NOTE:
                _take_out_of_entry(draft, passage, quoted[passage], holds)
            elif text := _note_without(store.documents[passage.path], quoted[passage], holds):
                draft.write(passage.path, text)
            else:
                spent.append(passage.path)
        if spent and _is_a_note(store, holds):
            supersede(draft, spent, holds.path or "", unlike=spent)
        elif spent:
            archive_all(draft, spent)

    return Offer("edit", f"Let this hold: {holds.text}", (finding,), plan)


def _passage_of(store: Store, side: Clue) -> Passage:
    passages = passages_of(store, store.documents[side.path or ""])
    return next((p for p in reversed(passages) if p.line <= (side.line or 1)), passages[0])


def _take_out_of_entry(draft: Draft, entry: Passage, sides: list[Clue], holds: Clue) -> None:
    store = draft.store
    if entry.kind is PassageKind.ENTRY:
        document = store.documents[entry.path]
        if rest := without(document, (entry.start, entry.end), sides, holds):
            replace_entry(draft, entry, rest)
        else:
            remove_entries(draft, [entry])
    elif holds.path in entry.notes:
        replace_entry(draft, entry, with_words(store, entry, holds.text))
    else:
        # Another note's words would misdescribe this one, so only its link stays.
        replace_entry(draft, entry, with_words(store, entry, "").rstrip(_DASHES))
        draft.remarks.append(f"{listed(entry.notes)} is unchanged, and may still say it.")


def _note_without(note: Document, sides: list[Clue], holds: Clue) -> str:
    """The note less the quoted sentences, or nothing if it falls with them."""
    parts = parts_of(note)
    quoted: dict[Part | None, list[Clue]] = {}
    for side in sides:
        part = next((p for p in reversed(parts) if p.line <= (side.line or 1)), None)
        quoted.setdefault(part, []).append(side)
    rests = {p: without(note, (p.start, p.end), quoted[p], holds) for p in parts if p in quoted}
    if holds.path != note.path:
        opening = [part for part in parts if not part.section]
        # A note stands or falls with its description, and with the sentence that makes its point.
        loses_point = len(opening) == 1 and _loses_its_start(opening[0], rests)
        if None in quoted or (loses_point and not is_protected(note.path)):
            return ""
    elif None in quoted:
        raise Refused(f"then the description of {note.path} must change: edit the note")
    if not (kept := {part for part in parts if rests.get(part) != ""}):
        return ""
    text = assembled(note, kept)
    for part in kept & rests.keys():
        before, _, after = text.rpartition(note.source[part.start : part.end])
        text = before + rests[part] + after
    return text


def _loses_its_start(part: Part, rests: dict[Part, str]) -> bool:
    source = part.note.source[part.start : part.end]
    return not rests.get(part, source).startswith(split_sentences(source)[0])


def _is_a_note(store: Store, side: Clue) -> bool:
    document = store.documents.get(side.path or "")
    passages = passages_of(store, document) if document else []
    return any(passage.kind is PassageKind.NOTE for passage in passages)
