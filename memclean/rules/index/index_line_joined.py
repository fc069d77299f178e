"""Index entries that have run together on one line."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from memclean.edits.index.entry_style import SEPARATOR
from memclean.edits.offer import Offer
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.draft import Draft
from memclean.store.entries import Entry, entries_of
from memclean.store.store import INDEX_ROLES, Store
from memclean.text.splice import Splice
from memclean.text.wording import clipped, counted

Breaks = tuple[Splice, ...]
_BULLETS = ("- ", "* ", "+ ")


def check(store: Store) -> Iterator[Finding[Breaks]]:
    for index in store.having(*INDEX_ROLES):
        for entry in entries_of(index):
            if breaks := tuple(_missing_breaks(entry)):
                rests = (index.text[one.start : entry.block.end][:400] for one in breaks)
                yield INDEX_LINE_JOINED.finding(
                    index.path,
                    f"{len(breaks) + 1:,} entries have run together on one line.",
                    line=index.line_at(breaks[0].start),
                    key=entry.text[:300],
                    evidence=tuple(Clue(clipped(rest, 200), "the next entry") for rest in rests),
                ).carrying(breaks)


def _missing_breaks(entry: Entry) -> Iterator[Splice]:
    """Where the entry's own opening comes again, with no space before it, and leads to a link.

    That is what appending to a file without a last newline leaves. A list of links has spaces.
    """
    if len(entry.pointers) < 2 or not entry.is_plain:
        return
    text = entry.document.text
    line_start = entry.document.line_starts[entry.line - 1]
    opening = text[line_start : entry.pointers[0].start]
    if not (bare := opening.lstrip()).startswith(_BULLETS):
        return
    for before, link in pairwise(entry.pointers):
        if not text.endswith(bare, before.end, link.start):
            continue
        at = link.start - len(bare)
        indent = opening.removesuffix(bare)
        at -= len(indent) * text.endswith(indent, before.end, at)
        closes_emphasis = bare[0] == "*" and text.count("*", before.end, at) % 2
        is_glued = not text[at - 1].isspace() and text[at - 1] != bare[0] and not closes_emphasis
        has_hook = SEPARATOR.match(text, link.end, entry.block.end)
        if is_glued and (has_hook or link.end == entry.block.end):
            yield Splice(at, at, "\n")


def _offer_split(store: Store, findings: Sequence[Finding[Breaks]]) -> Iterator[Offer]:
    if findings:
        yield Offer("split-line", _title, tuple(findings), _split, is_batch=True)


def _title(ticked: Sequence[Finding[Breaks]]) -> str:
    return f"Split {counted(len(ticked), 'line')} of the index between entries"


def _split(draft: Draft, ticked: Sequence[Finding[Breaks]]) -> None:
    for path in dict.fromkeys(finding.path for finding in ticked):
        draft.splice(path, [one for f in ticked if f.path == path for one in f.data])


INDEX_LINE_JOINED = Rule(
    name="index-line-joined",
    severity=Severity.WARNING,
    heading="Entries run together",
    finds="An index entry that starts right at the end of another, on the same line. A line that "
    "lists several links is no such fault.",
    why="The second entry reads as a part of the first one's hook, and goes when that line does.",
    repair="Split the line.",
    check=check,
    planners=(_offer_split,),
)
