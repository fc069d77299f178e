"""A note that only records how one bug was fixed."""

import re
from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.repairs.removal import offer_archive
from memclean.rules.rule import Rule, each
from memclean.rules.stale.clues import quotes
from memclean.store.document import Document
from memclean.store.statements import stated
from memclean.store.store import MEMORY_ROLES, Store
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.mention import Mention, lowered
from memclean.text.needles import Needles, matches_near, narrow

_FIX = lazy_pattern(
    r"\b(?:the (?:fix|solution) (?:is|was)|to fix(?: (?:it|this|that|the)\b|[,:])"
    r"|(?:fixed|solved|resolved)(?: (?:it|this|(?:the|a) [\w -]{1,30}))?"
    r" (?:by \w+ing|in commit))"
    r"|(?:^|(?<=[.*] )|(?<=^- )|(?<=\*\*))(?:fix|solution)\*{0,2}:"
    r"|^#+ (?:the )?(?:fix|solution)$",
    re.MULTILINE,
)
_NEEDLES = Needles([b"fix", b"solution", b"solved"])
_TROUBLE = lazy_pattern(
    r"bug|error|exception|crash|fail|broke|root cause|symptom|regression|panic"
    r"|\bhangs?\b|leak|flaky"
)
_DONE_ONCE = lazy_pattern("was|ed ")
# In a longer note, a fix is one example among other things.
_LONGEST_RECIPE = 1_500


def check(document: Document, store: Store) -> Iterator[Finding]:
    if fix := document.derived(_recipe):
        yield FIX_RECIPE.finding(
            document.path,
            "Records how one bug was fixed.",
            line=document.line_at(fix.start),
            evidence=quotes(document, [fix]),
        )


def _recipe(document: Document) -> Mention | None:
    if len(document.text) - document.body_start > _LONGEST_RECIPE:
        return None
    if not (places := _NEEDLES.starts(narrow(document.text).lower())):
        return None
    text = lowered(document.text)
    matches = matches_near(_FIX, text, places, reach=64)
    for fix in stated(document, (match.span() for match in matches)):
        is_specific = _DONE_ONCE.search(fix.words) or "¤" in fix.sentence_after
        if not fix.is_quoted and (is_specific or _TROUBLE.search(text)):
            return fix
    return None


FIX_RECIPE = Rule(
    name="fix-recipe",
    severity=Severity.INFO,
    heading="One-off fixes",
    finds='A short note that records one fix: "the fix was", "fixed by adding", "Fix:".',
    why="The fix is in the code and its story is in git. In memory it only grows stale.",
    repair="Keep the lesson that applies next time, or archive the note.",
    check=each(check, *MEMORY_ROLES),
    planners=(offer_archive,),
)
