"""Index entries that take more than their share of what is loaded."""

from collections.abc import Iterator

from memclean.edits.index.hook_lines import long_lines
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.index_load import LONG_LINE
from memclean.store.store import Store
from memclean.text.wording import clipped, counted

_SHOWN = 10


def check(store: Store) -> Iterator[Finding]:
    if not (index := store.index) or not (long := long_lines(store)):
        return
    longest = long[:_SHOWN]
    yield INDEX_LINE_LONG.finding(
        index.path,
        f"{counted(len(long), 'entry is', 'entries are')} over {LONG_LINE} characters; "
        f"the longest has {len(longest[0].text):,}.",
        line=longest[0].line,
        evidence=tuple(
            Clue(clipped(e.text, 80), f"{len(e.text):,} characters", index.path, e.line)
            for e in longest
        ),
    )


INDEX_LINE_LONG = Rule(
    name="index-line-long",
    severity=Severity.INFO,
    heading="Long index entries",
    finds="Entries of the index that are over 150 characters long. One finding a store.",
    why="Every conversation pays for the whole index, and above 125 characters a line it reaches "
    "the size limit before the line limit.",
    repair="Shorten the hooks on the Index tab, and leave the detail to the notes.",
    check=check,
)
