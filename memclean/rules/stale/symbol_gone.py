"""A name that the code had when a line was written, and has lost."""

from collections import defaultdict
from collections.abc import Iterator

from memclean.language.mention import Mention
from memclean.model.finding import Finding, Severity
from memclean.model.project import LostName
from memclean.rules.rule import Rule
from memclean.rules.stale import records
from memclean.rules.stale.cited import commit_clue
from memclean.rules.stale.clues import MOST_CLUES, distinct_words, quotes
from memclean.store.code_names import code_names_of
from memclean.store.document import Document
from memclean.store.status import is_finished, retirement_of
from memclean.store.store import INDEX_ROLES, MEMORY_ROLES, Store
from memclean.text.wording import listed


def check(store: Store) -> Iterator[Finding]:
    lost = store.evidence.project.lost_names if store.evidence.project else {}
    paths = {path for path, _, _ in lost}
    for document in store.having(*INDEX_ROLES, *MEMORY_ROLES):
        if document.path in paths and not (retirement_of(store, document) or is_finished(document)):
            mentions = _misleading(document, store)
            if mentions:
                yield _finding(document, mentions)


def _misleading(document: Document, store: Store) -> dict[Mention, LostName]:
    """Return the first mention of each lost name that is given as present."""
    lost = store.evidence.project.lost_names if store.evidence.project else {}
    by_name: dict[str, list[Mention]] = defaultdict(list)
    for name, start, end in code_names_of(document):
        by_name[name].append(Mention(document.text, start, end))
    misleading = {}
    for name, mentions in by_name.items():
        for mention in mentions:
            line = document.lines[document.line_at(mention.start) - 1]
            fate = lost.get((document.path, name, line))
            if fate and not _is_past(document, mention):
                if not any(records.tells_of_removal(one, [fate.commit]) for one in mentions):
                    misleading[mention] = fate
                break
    return misleading


def _is_past(document: Document, mention: Mention) -> bool:
    return records.is_record(document, mention) or records.is_harmless_if_gone(document, mention)


def _finding(document: Document, lost: dict[Mention, LostName]) -> Finding:
    mentions = list(lost)
    names, commits = distinct_words(mentions), {fate.commit for fate in lost.values()}
    by = f"{lost[mentions[0]].commit.name}{' and others' * (len(commits) > 1)}"
    clues = [
        commit_clue(f"The definition of {mention.words} left {fate.path}", fate.commit)
        for mention, fate in lost.items()
    ]
    return SYMBOL_GONE.finding(
        document.path,
        f"Names {listed([f'`{name}`' for name in names], 2)}, no longer in the code: see {by}.",
        line=document.line_at(mentions[0].start),
        key="\0".join(names),
        evidence=(*clues[:MOST_CLUES], *quotes(document, mentions)),
    )


SYMBOL_GONE = Rule(
    name="symbol-gone",
    severity=Severity.INFO,
    heading="Names that the code has lost",
    finds="A function, variable, flag or script in backticks that the project defined when the "
    "line was written, and that its code has lost. Stories and prohibitions are left alone.",
    why="The agent calls what is not there, or sets a variable that nothing reads.",
    repair="Read the commit, then edit the line to say what holds now.",
    check=check,
)
