"""Settle a conflict by the sentence that holds: those that the person says are wrong go."""

from collections.abc import Mapping, Sequence

from memclean.edits.entries import remove_entries, replace_entry
from memclean.edits.offer import Offer
from memclean.edits.removal import archive_all, supersede
from memclean.language.splitting import split_sentences
from memclean.model.errors import Refused
from memclean.model.finding import Clue, Finding
from memclean.model.passage import Passage, PassageKind
from memclean.rules.duplicates.fixes.echoes import echo_remarks
from memclean.rules.duplicates.fixes.merge import is_protected
from memclean.rules.duplicates.fixes.note_parts import Part, assembled, parts_of
from memclean.rules.duplicates.fixes.quoted_sentences import last_line_of, without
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


def quoted_members(store: Store, finding: Finding) -> list[Passage]:
    """List the notes and entries that a finding quotes. A hook stands for its note."""
    members: list[Passage] = []
    for side in sides_of(store, finding):
        if side.path and passages_of(store, store.documents[side.path]):
            passage = _passage_of(store, side)
            notes = (store.documents[path] for path in passage.notes if path in store.documents)
            members += [passage, *(p for note in notes for p in passages_of(store, note)[:1])]
    own = (member for member in members if member.kind is not PassageKind.HOOK)
    return sorted(dict.fromkeys(own), key=lambda member: member.kind is not PassageKind.NOTE)


def holding_offer(
    store: Store,
    finding: Finding,
    holds: Clue,
    losers: Sequence[Clue],
    texts: Mapping[str, str] | None = None,
) -> Offer:
    """Make the group that takes these sides, which are in the store, out of their files.

    `texts` has the person's own result for some of those files.
    """
    own = texts or {}
    spared = [side for side in sides_of(store, finding) if side not in losers]

    def plan(draft: Draft, _: Sequence[Finding]) -> None:
        quoted: dict[Passage, list[Clue]] = {}
        for side in losers:
            if side.path not in own:
                quoted.setdefault(_passage_of(store, side), []).append(side)
        for path in sorted(own.keys() & {side.path or "" for side in losers}):
            draft.write(path, own[path])
        spent = []
        # From the end, so that offsets stay true. Archiving edits other files, so it comes last.
        for passage in sorted(quoted, key=lambda passage: -passage.start):
            if passage.kind is not PassageKind.NOTE:
                _take_out_of_entry(draft, passage, quoted[passage], holds, spared)
            elif text := _note_without(store.documents[passage.path], quoted[passage], spared):
                draft.write(passage.path, text)
            else:
                spent.append(passage.path)
        in_notes = [side for side in losers if _is_a_note(store, side) and side.path not in spent]
        for path in sorted({side.path or "" for side in in_notes}):
            gone = [side for side in in_notes if side.path == path]
            draft.remarks += echo_remarks(draft, path, gone, [s for s in spared if s.path == path])
        if spent and _is_a_note(store, holds):
            supersede(draft, spent, holds.path or "", unlike=spent)
        elif spent:
            archive_all(draft, spent)

    return Offer("edit", f"Let this hold: {holds.text}", (finding,), plan, typed=frozenset(own))


def _passage_of(store: Store, side: Clue) -> Passage:
    passages = passages_of(store, store.documents[side.path or ""])
    return next((p for p in reversed(passages) if p.line <= (side.line or 1)), passages[0])


def _take_out_of_entry(
    draft: Draft, entry: Passage, sides: list[Clue], holds: Clue, spared: list[Clue]
) -> None:
    store = draft.store
    if entry.kind is PassageKind.ENTRY:
        document = store.documents[entry.path]
        if rest := without(document, (entry.start, entry.end), sides, spared):
            replace_entry(draft, entry, rest)
        else:
            remove_entries(draft, [entry])
    elif holds.path in entry.notes:
        replace_entry(draft, entry, with_words(store, entry, holds.text))
    else:
        # Another note's words would misdescribe this one, so only its link stays.
        replace_entry(draft, entry, with_words(store, entry, "").rstrip(_DASHES))
        draft.remarks.append(f"{listed(entry.notes)} is unchanged, and may still say it.")


def _note_without(note: Document, sides: list[Clue], spared: list[Clue]) -> str:
    """The note less the quoted sentences, or nothing if it falls with them."""
    parts = parts_of(note)
    quoted: dict[Part | None, list[Clue]] = {}
    for side in sides:
        first, last = side.line or 1, last_line_of(note, side)
        opens_in = next((p for p in reversed(parts) if p.line <= first), None)
        for part in (opens_in, *(p for p in parts if first < p.line <= last)):
            quoted.setdefault(part, []).append(side)
    rests = {p: without(note, (p.start, p.end), quoted[p], spared) for p in parts if p in quoted}
    if all(side.path != note.path for side in spared):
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
