"""Settle a conflict by the sentence that holds: those that the person says are wrong go."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from memclean.edits.entries import remove_entries, replace_entry
from memclean.edits.index.hook_lines import missing_link
from memclean.edits.offer import Offer
from memclean.edits.removal import archive_all, supersede
from memclean.language.back_references import refers_back
from memclean.language.splitting import split_sentences
from memclean.model.errors import Refused
from memclean.model.finding import Clue, Finding
from memclean.model.passage import Passage, PassageKind
from memclean.rules.duplicates.fixes.echoes import is_another_fact, surely_repeats
from memclean.rules.duplicates.fixes.merge import is_protected
from memclean.rules.duplicates.fixes.note_parts import Part, assembled, parts_of
from memclean.rules.duplicates.fixes.quoted_sentences import (
    Span,
    last_line_of,
    spans_that_go,
    statement_after,
    statements_in,
    text_without,
    without,
    words_at,
    words_that_go,
)
from memclean.rules.duplicates.fixes.settle import own_words, with_words
from memclean.rules.duplicates.fixes.summaries import (
    DASHES,
    Summary,
    echo_remarks,
    is_description,
    redescribe,
    rehook,
    standing_alone,
    summaries_of,
)
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import entry_at
from memclean.store.passages import passages_of
from memclean.store.store import Store
from memclean.text.wording import clipped, listed

_LONGEST_QUOTE = 200


class Archive(NamedTuple):
    """A note that loses the sentence which makes its point, and so may go whole."""

    path: str


Extra = Summary | Archive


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


def other_side(store: Store, sides: Sequence[Clue], holds: Clue) -> list[Clue]:
    """The quotes that oppose this one, if they come from just two notes or files. Else none."""

    def file_of(side: Clue) -> str:
        return side.path or side.source.rpartition(":")[0]

    def note_of(side: Clue) -> str:
        has_passages = side.path and passages_of(store, store.documents[side.path])
        return next(iter(_passage_of(store, side).notes if has_passages else ()), file_of(side))

    # A file may contradict itself, so its other quotes need not be on this one's side.
    if sides[2:] and any(side != holds and file_of(side) == file_of(holds) for side in sides):
        return []
    for origin in (note_of, file_of, sides.index):
        if len(set(map(origin, sides))) == 2:
            return [side for side in sides if origin(side) != origin(holds)]
    return []


def sure_losers(opposed: Sequence[Clue], holds: Clue) -> list[Clue]:
    """The first quote of each losing file, and those that repeat one. The rest may be context.

    Quotes from instruction files are all given: the person edits those.
    """
    firsts = list({side.path: side for side in reversed(opposed)}.values())
    return [
        s for s in opposed if not s.path or s in firsts or surely_repeats(s.text, firsts, holds)
    ]


def extras_of(
    store: Store, finding: Finding, holds: Clue, losers: Sequence[Clue]
) -> dict[Extra, bool]:
    """What may go with the losing sentences, and whether it does unless the person says so."""
    sides = sides_of(store, finding)
    extras: dict[Extra, bool] = {}
    for path in dict.fromkeys(s.path or "" for s in (*losers, holds) if _is_a_note(store, s)):
        note, gone = store.documents[path], [side for side in losers if side.path == path]
        is_all_wrong = all(side in losers for side in sides if side.path == path)
        if is_all_wrong and not is_protected(path) and _loses_its_point(note, gone):
            # The rule compares main points, but an opinion may quote one fact of several.
            extras[Archive(path)] = not (finding.advisor and _has_other_facts(note, gone))
        summaries = summaries_of(store, path, holds, gone or losers, sides)
        extras |= {summary: summary.is_repeat for summary in summaries}
    return extras


def words_lost(store: Store, side: Clue, spared: Sequence[Clue]) -> str:
    """The words that go with a quote, which may be only a part of its statement."""
    document = store.documents[side.path or ""]
    if is_description(document, side):
        said = document.field("description")
        return words_that_go(said, _places_in(said, [side]), [side])
    return words_at(document.text, _spans_lost(store, [side], spared)) or side.text


def holding_offer(
    store: Store,
    finding: Finding,
    holds: Clue,
    losers: Sequence[Clue],
    texts: Mapping[str, str] | None = None,
    extras: Collection[Extra] | None = None,
) -> Offer:
    """Make the group that takes these sides, which are in the store, out of their files.

    `texts` has the person's own result for some of those files, and `extras` what they ticked.
    """
    own = texts or {}
    spared = [side for side in sides_of(store, finding) if side not in losers]
    if extras is None:
        extras = [extra for extra, goes in extras_of(store, finding, holds, losers).items() if goes]
    summaries = [extra for extra in extras if isinstance(extra, Summary)]
    archived = {extra.path for extra in extras if isinstance(extra, Archive)}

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
            elif passage.path in archived or not _take_out_of_note(
                draft, passage.path, quoted[passage], holds, spared
            ):
                spent.append(passage.path)
        # A hook may take its note's new description, which `extras_of` lists first.
        for summary in (summary for summary in summaries if summary.path not in spent):
            if summary.kind == "hook":
                rehook(draft, summary, holds, losers)
            elif summary.path not in own:
                redescribe(draft, summary.path, summary.rest, holds, losers)
        seen = {side.path for side in (holds, *losers)}
        for hook in (p for p in quoted if p.kind is PassageKind.HOOK and seen.isdisjoint(p.notes)):
            draft.remarks.append(f"{listed(hook.notes)} is unchanged, and may still say it.")
        in_notes = [side for side in losers if _is_a_note(store, side) and side.path not in spent]
        for path in sorted({side.path or "" for side in in_notes}):
            gone = [side for side in in_notes if side.path == path]
            draft.remarks += echo_remarks(draft, path, gone, [s for s in spared if s.path == path])
        for passage, sides in quoted.items():
            if passage.path not in spent:
                draft.remarks += _stranded(store, passage, sides, spared)
        if spent and _is_a_note(store, holds):
            supersede(draft, spent, holds.path or "", unlike=spent)
        elif spent:
            archive_all(draft, spent)

    return Offer("edit", f"Let this hold: {holds.text}", (finding,), plan, typed=frozenset(own))


def _spans_lost(store: Store, sides: Sequence[Clue], spared: Sequence[Clue]) -> list[Span]:
    """Where the words stand that go with these quotes, which are of one passage."""
    passage = _passage_of(store, sides[0])
    document = store.documents[passage.path]
    if passage.kind is PassageKind.NOTE:
        quoted = {(p.start, p.end): qs for p, qs in _quoted_parts(document, sides).items()}
    else:
        is_entry = passage.kind is PassageKind.ENTRY
        start = passage.start if is_entry else passage.end - len(own_words(store, passage))
        quoted = {(start, passage.end): list(sides)}
    return [span for at in quoted for span in spans_that_go(document, at, quoted[at], spared)]


def _stranded(
    store: Store, passage: Passage, sides: Sequence[Clue], spared: Sequence[Clue]
) -> Iterator[str]:
    """Point out each statement that stays and refers back to one that goes."""
    text, spans = store.documents[passage.path].text, _spans_lost(store, sides, spared)
    gone = words_at(text, spans)
    for _, end in spans:
        after = statement_after(text[: passage.end], end)
        if refers_back(after) and after not in gone:
            quote = clipped(after, _LONGEST_QUOTE)
            yield f"This stays in {passage.path}, and may refer to what goes: “{quote}”"


def _places_in(description: str, quotes: Sequence[Clue]) -> list[Span]:
    """Where the quotes stand. One that is spelt otherwise stands for all of it."""
    starts = ((description.find(side.text), len(side.text)) for side in quotes)
    return [(at, at + size) if at >= 0 else (0, len(description)) for at, size in starts]


def _passage_of(store: Store, side: Clue) -> Passage:
    passages = passages_of(store, store.documents[side.path or ""])
    return next((p for p in reversed(passages) if p.line <= (side.line or 1)), passages[0])


def _take_out_of_entry(
    draft: Draft, entry: Passage, sides: list[Clue], holds: Clue, spared: list[Clue]
) -> None:
    store = draft.store
    document = store.documents[entry.path]
    if entry.kind is PassageKind.ENTRY:
        if rest := without(document, (entry.start, entry.end), sides, spared):
            replace_entry(draft, entry, rest)
        else:
            remove_entries(draft, [entry])
        return
    words = (entry.end - len(own_words(store, entry)), entry.end)
    rest = without(document, words, sides, spared)
    if words[0] == entry.start and rest and not missing_link(entry_at(document, entry.start), rest):
        # An entry of prose, whose link stands in a sentence that stays.
        replace_entry(draft, entry, rest)
        return
    hook = document.source[slice(*words)].rstrip()
    rest = standing_alone(rest, hook)
    if not rest or rest == hook:
        # Another note's words would misdescribe this one, so then only its link stays.
        rest = holds.text if holds.path in entry.notes and not refers_back(holds.text) else ""
    line = with_words(store, entry, rest)
    replace_entry(draft, entry, line if rest else line.rstrip(DASHES))


def _take_out_of_note(
    draft: Draft, path: str, sides: list[Clue], holds: Clue, spared: list[Clue]
) -> bool:
    """Return whether any of the note is left. If not, it is not written."""
    note = draft.store.documents[path]
    rests = _rests(note, sides, spared)
    if any(_is_title(note, side) for side in sides):
        raise Refused(f"then the title of {path} must change: edit the note")
    if not (kept := {part for part in parts_of(note) if rests.get(part) != ""}):
        return False
    text = assembled(note, kept)
    for part in kept & rests.keys():
        before, _, after = text.rpartition(note.source[part.start : part.end])
        text = before + rests[part] + after
    draft.write(path, text)
    if quotes := [side for side in sides if is_description(note, side)]:
        said = note.field("description")
        rest = text_without(said, _places_in(said, quotes), sides)
        redescribe(draft, path, standing_alone(rest, said), holds, sides)
    return True


def _rests(note: Document, sides: Sequence[Clue], spared: Sequence[Clue]) -> dict[Part, str]:
    """What is left of each part of the note that a quote touches."""
    quoted = _quoted_parts(note, sides)
    return {p: without(note, (p.start, p.end), quoted[p], spared) for p in quoted}


def _quoted_parts(note: Document, sides: Sequence[Clue]) -> dict[Part, list[Clue]]:
    parts = parts_of(note)
    quoted: dict[Part | None, list[Clue]] = {}
    for side in sides:
        first, last = side.line or 1, last_line_of(note, side)
        opens_in = next((p for p in reversed(parts) if p.line <= first), None)
        for part in (opens_in, *(p for p in parts if first < p.line <= last)):
            quoted.setdefault(part, []).append(side)
    return {part: quoted[part] for part in parts if part in quoted}


def _loses_its_point(note: Document, sides: Sequence[Clue]) -> bool:
    """Whether its description or title goes, or the start of its one opening paragraph."""
    if any(is_description(note, side) or _is_title(note, side) for side in sides):
        return True
    opening = [part for part in parts_of(note) if not part.section]
    if len(opening) != 1:
        return False
    source = note.source[opening[0].start : opening[0].end]
    rest = _rests(note, sides, []).get(opening[0], source)
    return not rest.startswith(split_sentences(source)[0])


def _has_other_facts(note: Document, sides: Sequence[Clue]) -> bool:
    """Whether its opening has a statement on something else. A quoted title cannot be cut out."""
    if any(_is_title(note, side) for side in sides):
        return False
    rests = _rests(note, sides, [])
    texts = (rests.get(part, part.text) for part in parts_of(note) if not part.section)
    return any(is_another_fact(t[slice(*span)], sides) for t in texts for span in statements_in(t))


def _is_title(note: Document, side: Clue) -> bool:
    """Whether a quote stands above the note's first passage, and not in its description."""
    is_above = all((side.line or 1) < part.line for part in parts_of(note)[:1])
    return is_above and not is_description(note, side)


def _is_a_note(store: Store, side: Clue) -> bool:
    document = store.documents.get(side.path or "")
    passages = passages_of(store, document) if document else []
    return any(passage.kind is PassageKind.NOTE for passage in passages)
