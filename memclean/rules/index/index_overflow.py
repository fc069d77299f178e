"""The index is longer than what the agent loads."""

from collections.abc import Iterator

from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.index.fixes.fold_index import offer_fold
from memclean.rules.rule import Rule
from memclean.store.index_load import CutEntry, load_of
from memclean.store.store import Store
from memclean.text.wording import counted

_MOST_NAMED = 500


def check(store: Store) -> Iterator[Finding]:
    index, load = store.index, load_of(store)
    if not index or not load or load.first_cut_line is None:
        return
    entries = counted(len(load.cut), "entry never loads", "entries never load")
    clues = [Clue(f"The index has {load.usage}.")]
    clues += [_clue(index.path, entry) for entry in load.cut[:_MOST_NAMED]]
    if len(load.cut) > _MOST_NAMED:
        clues.append(Clue(f"And {len(load.cut) - _MOST_NAMED:,} more, to the end of the file."))
    yield INDEX_OVERFLOW.finding(
        index.path,
        f"{entries}, from line {load.first_cut_line} on.",
        line=load.first_cut_line,
        related=tuple(dict.fromkeys(entry.path for entry in load.cut if entry.path)),
        evidence=tuple(clues),
    )


def _clue(index: str, entry: CutEntry) -> Clue:
    is_named = entry.path in (None, entry.label)
    text = entry.label if is_named else f"{entry.label} ({entry.path})"
    return Clue(text, path=index, line=entry.line)


INDEX_OVERFLOW = Rule(
    name="index-overflow",
    severity=Severity.CRITICAL,
    heading="Entries that never load",
    finds="An index longer than 200 lines or 25,000 characters (UTF-16 units, not bytes; both "
    "limits can be set). Frontmatter and HTML comments on lines of their own do not count.",
    why="The agent never sees what lies past the limit. New entries go at the end, so it is the "
    "latest corrections that are lost.",
    repair="Fold the index: lines move unchanged to second-level indexes until it is under 80% of "
    "both limits. Finished and retired work leaves first; feedback and live work last. "
    "On the Index tab you can choose the lines.",
    check=check,
    planners=(offer_fold,),
)
