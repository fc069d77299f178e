"""Where a note may say again what a sentence that goes has said."""

from collections.abc import Iterator, Sequence

from memclean.edits.index.hook_lines import hook_in, line_for
from memclean.language.terms import terms_of
from memclean.model.finding import Clue
from memclean.store.draft import Draft
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import clipped

_LEAD_IN = lazy_regex(r"(?m)^[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?\*\*([^*]{1,400})\*\*")
_LEAST_SHARED = 2
_LONGEST_QUOTE = 200


def echoes(text: str, gone: Sequence[Clue]) -> bool:
    """Whether the text has some of the words of a sentence that goes. It may still be true."""
    terms = terms_of(text)
    return any(len(terms & terms_of(side.text)) >= _LEAST_SHARED for side in gone)


def echo_remarks(
    draft: Draft, path: str, gone: Sequence[Clue], spared: Sequence[Clue]
) -> Iterator[str]:
    """Quote what sums up the sentences that left a note, unless the person has seen it."""
    old, note = draft.store.documents[path], draft.document(path)
    entry = line_for(draft.store, old)
    is_listed = entry and entry.text in draft.document(entry.document.path).text
    summaries = [
        ("description", note.field("description")),
        ("hook", hook_in(entry) if entry and is_listed else ""),
        *(("lead-in", lead_in) for lead_in in _LEAD_IN.findall(note.body)),
    ]
    for name, text in summaries:
        said = " ".join(text.split())
        is_seen = any(said in side.text or side.text in said for side in spared)
        if echoes(said, gone) and not is_seen:
            quote = clipped(said, _LONGEST_QUOTE)
            yield f"The {name} of {path} stays, and may say the same: “{quote}”"
