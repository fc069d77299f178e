"""A cited file or folder that the project has since deleted."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from memclean.language.mention import Mention
from memclean.model.finding import Finding, Severity
from memclean.model.project import StalePath
from memclean.rules.rule import Rule
from memclean.rules.stale.cited import commit_clue, each_citing, stale_citations
from memclean.rules.stale.clues import quotes
from memclean.rules.stale.records import paragraph_of
from memclean.store.age import age_of
from memclean.store.document import Document
from memclean.store.reference_targets import targets_of
from memclean.store.store import Store
from memclean.text.markdown.cited_paths import is_source


def check(document: Document, store: Store) -> Iterator[Finding]:
    for path, fate, mentions in stale_citations(document, store):
        if fate.new_path:
            continue
        proved = [stale.mention for stale in mentions if stale.is_proved]
        if all(_is_source_of_claim(one.mention) and not one.is_standing for one in mentions):
            continue
        relied_on = [mention for mention in proved if _relies_on(document, mention)]
        is_warning = bool(proved) and path in targets_of(document)
        is_warning |= bool(relied_on) and is_source(path) and _is_unaware(document, store, fate)
        shown = relied_on or proved or [stale.mention for stale in mentions]
        commit = fate.commits[-1]
        fact = f"{path} was {'renamed, then ' if fate.commits[1:] else ''}deleted"
        yield PATH_GONE.finding(
            document.path,
            f"{path} was deleted in {commit.name}."
            if is_warning
            else f"Cites {path}, which {commit.name} deleted.",
            Severity.WARNING if is_warning else Severity.INFO,
            line=document.line_at(shown[0].start),
            key=path,
            evidence=(commit_clue(fact, commit), *quotes(document, shown)),
        )


def _relies_on(document: Document, mention: Mention) -> bool:
    """Whether the note is about the file, or sends the agent to it."""
    stem = _letters(PurePosixPath(mention.words).stem)
    is_subject = len(stem) >= 10 and stem in _letters(document.field("description"))
    if _is_source_of_claim(mention):
        return is_subject
    return (
        is_subject
        or mention.start < document.body_start
        or paragraph_of(mention).lstrip("*_ ").lower().startswith("how to apply")
        # Of fenced blocks, only those with shell commands are searched for paths.
        or document.without_blocks[mention.start] == " "
    )


def _is_source_of_claim(mention: Mention) -> bool:
    """Whether the path has a line number: it says where something was read, not where to go."""
    return bool(re.match(r":\d|#L\d", mention.sentence_after))


def _is_unaware(document: Document, store: Store, fate: StalePath) -> bool:
    """A note that has changed since the deletion may tell of it in words that no rule knows."""
    if fate.earlier_text is not None:
        return fate.earlier_text == document.text
    changed = age_of(store, document).changed
    return changed is not None and changed.latest < fate.commits[0].when


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


PATH_GONE = Rule(
    name="path-gone",
    severity=Severity.WARNING,
    heading="Paths that are gone",
    finds="A cited file or folder that a commit in the project's history deleted. It is a warning "
    "if the note is older than the deletion, and is about that file or sends the agent to it; "
    "otherwise it is a lead. Records of the past, advice about other projects and files that a "
    "build or a run makes are left alone.",
    why="What the note says about that code is probably as gone as the code.",
    repair="Read the commit, then edit the note to say what holds now.",
    check=each_citing(check),
)
