"""The citations that present a moved or deleted path as if it were still there."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from pathlib import PurePath
from typing import NamedTuple

from memclean.language.mention import MOST_MENTIONS, Mention
from memclean.model.finding import Clue, Finding
from memclean.model.project import STAGED, Commit, Project, StalePath
from memclean.rules.rule import Check, Data
from memclean.rules.stale import records
from memclean.store.age import age_of
from memclean.store.citations import citations_of
from memclean.store.document import Document
from memclean.store.entries import listings_of
from memclean.store.passages import citing
from memclean.store.reference_targets import targets_of
from memclean.store.status import retirement_of
from memclean.store.store import INDEX_ROLES, Store


class Written(Enum):
    """When a line was written, held against the commit that took its path away."""

    BEFORE = auto()
    UNKNOWN = auto()
    REVISED = auto()
    """The note cited the path before, but this line is new or reworded since."""
    AFTER = auto()


class StaleMention(NamedTuple):
    mention: Mention
    written: Written
    is_standing: bool
    """Nothing suggests that it is about the past, or about another project."""

    @property
    def is_proved(self) -> bool:
        return self.is_standing and self.written is Written.BEFORE


class StaleCitation(NamedTuple):
    path: str
    fate: StalePath
    mentions: list[StaleMention]


def each_citing(check: Callable[[Document, Store], Iterable[Finding[Data]]]) -> Check[Data]:
    """Run `check` on every live note, index and instruction file that cites a stale path."""

    def check_store(store: Store) -> Iterator[Finding[Data]]:
        project = store.evidence.project or Project("")
        for document in citing(store, project):
            if document.path in project.stale_paths and not retirement_of(store, document):
                yield from check(document, store)

    return check_store


def stale_citations(document: Document, store: Store) -> list[StaleCitation]:
    """Each stale path of the note, with those of its mentions that could mislead the agent."""
    project = store.evidence.project
    fates = project.stale_paths.get(document.path) if project else None
    if not fates:
        return []
    if document in store.having(*INDEX_ROLES):
        # What an index lists is a note, and `dangling-link` looks after that.
        listed = {link.target for link in listings_of(document)}
        fates = {path: fate for path, fate in fates.items() if path not in listed}
    mentions: dict[str, list[Mention]] = {}
    for cited in [cited for cited in citations_of(document) if cited.path in fates][:MOST_MENTIONS]:
        mentions.setdefault(cited.path, []).append(Mention(document.text, cited.start, cited.end))
    citations = []
    successors = {name for fate in fates.values() for name in fate.later_names}
    for path, some in mentions.items():
        fate = fates[path]
        if path.rstrip("/") not in successors and not _knows(document, some, fate):
            weighed = (_weighed(document, store, mention, fate) for mention in some)
            citations.append(StaleCitation(path, fate, list(filter(None, weighed))))
    return [citation for citation in citations if citation.mentions]


def commit_clue(fact: str, commit: Commit) -> Clue:
    day = commit.when.date().isoformat()
    where = commit.name if commit.id == STAGED else f"{commit.id[:7]}: {commit.subject}"
    return Clue(f"{fact} in {where}", "git", when=day)


def _knows(document: Document, mentions: list[Mention], fate: StalePath) -> bool:
    """A note that names a later path, in any language, or tells of the removal, knows of it."""
    cited = {cited.path.rstrip("/\\") for cited in citations_of(document)}
    if any(name and name.rstrip("/\\") in cited for name in (fate.new_path, *fate.later_names)):
        return True
    return any(records.tells_of_removal(mention, fate.commits) for mention in mentions)


def _weighed(
    document: Document, store: Store, mention: Mention, fate: StalePath
) -> StaleMention | None:
    target = targets_of(document).get(mention.words)
    if target and target.is_labelled and target.line == document.line_at(mention.start):
        # A reference note's `path:` line claims that the file is there, whenever it was written.
        return StaleMention(mention, Written.BEFORE, is_standing=True)
    written = _written(document, store, mention, fate)
    if written is Written.AFTER or records.is_record(document, mention):
        return None
    # A name without its folder is seldom a direction. In a story it is none.
    is_bare = fate.is_shortened and "/" not in mention.words.replace("\\", "/")
    if records.is_about_another_project(mention) or (
        is_bare and records.is_story(document, mention)
    ):
        return None
    if not fate.new_path and records.is_harmless_if_gone(document, mention):
        return None
    name = PurePath(store.evidence.project.root).name if store.evidence.project else ""
    in_doubt = records.may_be_record(document, mention) or records.may_be_elsewhere(
        document, mention, name
    )
    return StaleMention(mention, written, is_standing=not in_doubt)


def _written(document: Document, store: Store, mention: Mention, fate: StalePath) -> Written:
    if fate.earlier_text is not None:
        lines = [line for line in fate.earlier_text.split("\n") if mention.words in line]
        # The update of another path on the line does not reword it.
        line = records.without_paths(document.lines[document.line_at(mention.start) - 1])
        if line in map(records.without_paths, lines):
            return Written.BEFORE
        return Written.REVISED if lines else Written.AFTER
    age, removed = age_of(store, document), fate.commits[0].when
    if age.changed and age.changed.latest < removed:
        return Written.BEFORE
    if age.written and age.written.certain and age.written.when >= removed:
        return Written.AFTER
    return Written.UNKNOWN
