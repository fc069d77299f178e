"""Hooks that break off in the middle of a sentence."""

from collections.abc import Iterator

from memclean.edits.index.hook_lines import cut_lines
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.store import Store
from memclean.text.wording import counted

_SHOWN, _END_WIDTH = 10, 60


def check(store: Store) -> Iterator[Finding]:
    if not (index := store.index) or not (cut := cut_lines(store)):
        return
    yield INDEX_LINE_CUT.finding(
        index.path,
        f"{counted(len(cut), 'hook breaks', 'hooks break')} off in the middle of a sentence.",
        line=cut[0].line,
        evidence=tuple(
            Clue(e.text[-_END_WIDTH:].split(" ", 1)[-1], "ends", index.path, e.line)
            for e in cut[:_SHOWN]
        ),
    )


INDEX_LINE_CUT = Rule(
    name="index-line-cut",
    severity=Severity.WARNING,
    heading="Hooks that are cut off",
    finds="Hooks that break off in the middle of a sentence, with or without an ellipsis, as when "
    "they were trimmed to length. One finding a store.",
    why="The agent reads half a statement in every conversation, and the missing half may reverse "
    "it.",
    repair="Reword the hooks one by one in the app, which offers each note's description.",
    check=check,
)
