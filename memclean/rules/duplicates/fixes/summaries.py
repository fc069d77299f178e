"""Mend the description and the hook that repeat a sentence which lost a conflict."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from memclean.edits.index.entry_style import as_plain_text, hook_of
from memclean.edits.index.hook_lines import (
    hook_in,
    hook_span,
    line_for,
    rewrite_lines,
    with_hook,
)
from memclean.edits.index.hooks import first_sentence
from memclean.language.back_references import refers_back
from memclean.language.sentences import sentences_of
from memclean.model.finding import Clue
from memclean.rules.duplicates.fixes.echoes import echoes, leaning, repeats, surely_repeats
from memclean.rules.duplicates.fixes.quoted_sentences import (
    statements_in,
    text_without,
    words_that_go,
)
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import entries_of
from memclean.store.store import Store
from memclean.text.frontmatter.edits import with_fields
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET
from memclean.text.secrets import MASK
from memclean.text.wording import clipped

DASHES = " \t-–—:："
_LEAD_IN = lazy_regex(rf"(?m)^(?:{BULLET.pattern}|[ \t]*+)\*\*(?P<words>[^*]{{1,400}})\*\*")
_LONGEST_QUOTE = 200


class Summary(NamedTuple):
    """A note's description or hook that has words of a sentence that goes."""

    path: str
    kind: Literal["description", "hook"]
    text: str
    rest: str
    """What is left of it without those statements."""
    is_repeat: bool
    """It surely makes the claim that lost, and so is mended unless the person unticks it."""
    gone: str = ""
    """The words of those statements."""


def summaries_of(
    store: Store, path: str, holds: Clue, gone: Sequence[Clue], quoted: Sequence[Clue]
) -> Iterator[Summary]:
    """Those of a note that may repeat what goes. One that the conflict quotes is a side of it."""
    note = store.documents[path]
    entry = line_for(store, note)
    # A link within the hook may be all that leads to another note.
    hook = hook_in(entry) if entry and hook_span(entry) and len(entry.listed) == 1 else ""
    description = "" if any(is_description(note, q) for q in quoted) else note.field("description")
    if entry and any((q.path, q.line) == (entry.document.path, entry.line) for q in quoted):
        hook = ""
    # Both sides have the subject's words, so the note that holds must show more than those.
    is_right = path == holds.path
    for summary in (
        Summary(path, "description", description, "", False),
        Summary(path, "hook", hook, "", False),
    ):
        text = summary.text
        said = {span: text[slice(*span)] for span in statements_in(text)}
        near = [
            s for s in said if echoes(said[s], gone) and leaning(said[s], gone, holds) >= is_right
        ]
        same = [span for span in near if repeats(said[span], gone)]
        if (same or (near and not is_right)) and MASK not in text:
            sure = [span for span in same if surely_repeats(said[span], gone, holds)]
            places = sure or same or near
            rest, words = text_without(text, places, ()), words_that_go(text, places, ())
            if (whole := standing_alone(rest, text)) != rest:
                rest, words = whole, " ".join(one for one in said.values() if one not in whole)
            yield summary._replace(rest=rest, is_repeat=bool(sure), gone=words)


def standing_alone(rest: str, text: str) -> str:
    """What is left of a hook or description, less the statements that leant on one that went."""
    said = [text[slice(*span)].rstrip(".;").casefold() for span in statements_in(text)]
    before = {second: first for first, second in pairwise(said)}
    kept, stranded = set(), []
    for span in statements_in(rest):
        words = rest[slice(*span)].rstrip(".;").casefold()
        if words in before and before[words] not in kept and refers_back(words):
            stranded.append(span)
        else:
            kept.add(words)
    return text_without(rest, stranded, ()) if stranded else rest


def is_description(note: Document, quote: Clue) -> bool:
    """Whether a quote is from this note's description."""
    field = note.header.field("description") if note.header else None
    if not field or quote.path != note.path:
        return False
    return note.line_at(field.start) <= (quote.line or 1) <= note.line_at(field.end - 1)


def redescribe(draft: Draft, path: str, rest: str, holds: Clue, gone: Sequence[Clue]) -> None:
    """Give a note the rest of its description, or failing that, words that it still has."""
    note = draft.document(path)
    own = [holds.text] if holds.path == path else []
    opening = [s.text for s in sentences_of(note.body, most=2) if not (s.is_heading or s.is_code)]
    wordings = (first_sentence(as_plain_text(text)) for text in (*own, *opening[:1]))
    sound = (
        text for text in wordings if not refers_back(text) and (own or not repeats(text, gone))
    )
    words = next(
        text for text in (rest, *sound, note.title, note.stem) if text and MASK not in text
    )
    draft.write(path, with_fields(note.source, {"description": words}))


def rehook(draft: Draft, summary: Summary, holds: Clue, gone: Sequence[Clue]) -> None:
    """Give a hook the rest of its words, or its note's description, or else only its link."""
    entry = line_for(draft.store, draft.store.documents[summary.path])
    if not entry or all(
        e.text != entry.text for e in entries_of(draft.document(entry.document.path))
    ):
        return
    words = hook_of(draft.document(summary.path))
    is_wrong = repeats(words, gone) and leaning(words, gone, holds) >= (summary.path == holds.path)
    words = summary.rest or ("" if is_wrong or refers_back(words) or MASK in words else words)
    line = with_hook(entry, words) if words else with_hook(entry, "").rstrip(DASHES)
    rewrite_lines(draft, entry.document.path, {entry.text: line})


def echo_remarks(
    draft: Draft, path: str, gone: Sequence[Clue], spared: Sequence[Clue]
) -> Iterator[str]:
    """Quote what stays and sums up the sentences that left a note, unless the person saw it."""
    old, note = draft.store.documents[path], draft.document(path)
    entry = line_for(draft.store, old)
    is_listed = entry and entry.text in draft.document(entry.document.path).text
    summaries = [
        ("description", note.field("description")),
        ("hook", hook_in(entry) if entry and is_listed else ""),
        *(("lead-in", lead_in["words"]) for lead_in in _LEAD_IN.finditer(note.body)),
    ]
    for name, text in summaries:
        said = " ".join(text.split())
        is_seen = any(said in side.text or side.text in said for side in spared)
        if echoes(said, gone) and not is_seen:
            quote = clipped(said, _LONGEST_QUOTE)
            yield f"The {name} of {path} stays, and may say the same: “{quote}”"
