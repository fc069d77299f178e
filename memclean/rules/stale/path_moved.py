"""A cited file or folder that the project has since renamed."""

import re
from collections.abc import Iterator

from memclean.language.mention import Mention
from memclean.model.finding import Finding, Severity
from memclean.model.project import StalePath
from memclean.rules.rule import Rule
from memclean.rules.stale.cited import (
    StaleMention,
    Written,
    commit_clue,
    each_citing,
    stale_citations,
)
from memclean.rules.stale.clues import quotes
from memclean.rules.stale.fixes.update_path import offer_update_paths, path_splice
from memclean.rules.stale.records import paragraph_of, without_paths
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.splice import Splice

_WORD = lazy_regex(r"\w{3,}", re.ASCII)
_SYMBOL = lazy_regex(r"`[^`\n]+`|(?<=[:#])\w+|\b\w+(?:_|[a-z][A-Z])\w+|\b\w+(?=\()", re.ASCII)
_NUMBER = lazy_regex(r"(?<![A-KM-Za-z\d_])\d")
_SHELVED = lazy_regex(
    r"archive[ds]?|attic|backups?|completed|deprecated|disabled|done|legacy|obsolete|old|retired"
)


def check(document: Document, store: Store) -> Iterator[Finding[list[Splice]]]:
    for path, fate, mentions in stale_citations(document, store):
        if not fate.new_path:
            continue
        safe = [stale for stale in mentions if _stays_true(stale, fate)]
        proved = [stale for stale in safe if stale.is_proved]
        shown = [stale.mention for stale in proved or safe or mentions]
        splices = [path_splice(document.text, m.start, m.end, fate.new_path) for m in shown]
        if proved:
            message = f"{path} is now {fate.new_path}."
        elif fate.is_sure:
            message = f"Cites {path}, which the project has moved to {fate.new_path}."
        else:
            message = (
                f"Cites {path}, which the project has removed; git likens it to {fate.new_path}."
            )
        fact = f"{path} {'became' if fate.is_sure else 'gave way to'} {fate.new_path}"
        yield PATH_MOVED.finding(
            document.path,
            message,
            Severity.WARNING if proved else Severity.INFO,
            line=document.line_at(shown[0].start),
            key=path,
            evidence=(commit_clue(fact, fate.commits[-1]), *quotes(document, shown)),
        ).carrying(list(filter(None, splices)) if safe and all(splices) else [])


def _stays_true(stale: StaleMention, fate: StalePath) -> bool:
    """Whether the sentence would be as true of the new path as it was of the old."""
    if not (fate.is_sure and stale.is_standing) or stale.written is Written.REVISED:
        return False
    mention = stale.mention
    old, new = (_words(path) for path in (mention.words, fate.new_path or ""))
    sentence = without_paths(f"{mention.sentence_before} {mention.sentence_after}")
    symbols = " ".join(_SYMBOL.findall(paragraph_of(mention).replace(mention.words, "")))
    return not (
        any(map(_SHELVED.fullmatch, new - old))
        # "The Billing module is in billing/" would name the old place still.
        or (old - new) & _words(sentence)
        or fate.lost_words.intersection(_WORD.findall(symbols))
        or (not fate.is_unchanged and _may_give_a_line(mention, sentence))
        or _depends_on_folder(mention, fate)
    )


def _may_give_a_line(mention: Mention, sentence: str) -> bool:
    """Any number in the sentence may be a line's, whatever the language, except a list item's."""
    in_sentence = _NUMBER.search(re.sub(r"\A\W*\d+[.)] ", "", sentence))
    return bool(in_sentence or re.search(r"\b(?:[Ll]ines? ~?|L)\d", paragraph_of(mention)))


def _words(text: str) -> set[str]:
    return {word.lower().removesuffix("s") for word in re.findall(r"[^\W_]{3,}", text)}


def _depends_on_folder(mention: Mention, fate: StalePath) -> bool:
    """A command that runs in another folder needs another spelling than the project's."""
    is_argument = mention.line_before.count("`") % 2 == 1 and not mention.line_before.endswith("`")
    changes_folder = re.search(r"\bcd ", paragraph_of(mention))
    return bool(changes_folder or (fate.is_shortened and is_argument))


PATH_MOVED = Rule(
    name="path-moved",
    severity=Severity.WARNING,
    heading="Paths that have moved",
    finds="A cited file or folder that the project's git history shows was renamed. It is a "
    "warning if the line is older than the move and stays true with the new path, and otherwise a "
    "lead. Records of the past, advice about other projects and ignored files are left alone.",
    why="The agent looks in the old place, and then searches, guesses, or makes the file anew.",
    repair="Put the present path in its place. `update-path` is offered only for a sure rename "
    "in an English sentence, and is never preselected.",
    check=each_citing(check),
    planners=(offer_update_paths,),
)
