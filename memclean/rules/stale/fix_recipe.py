"""A note that may only record how one bug was fixed."""

import re
from collections.abc import Iterator

from memclean.language.mention import Mention, is_asserted, lowered
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule, every
from memclean.rules.stale.by_passage import (
    by_passage,
    offer_archive_note,
    offer_entry_edits,
)
from memclean.rules.stale.clues import quotes
from memclean.store.document import Document
from memclean.store.passages import is_divided
from memclean.store.statements import stated
from memclean.store.store import INDEX_ROLES, MEMORY_ROLES, Store
from memclean.text.lazy_regex import lazy_regex

_TOLD = lazy_regex(
    r"\bthe (?:fix|solution) was\b(?= to\b|:| \w+ing\b| `)"
    r"|\b(?:fixed|solved|resolved)(?: (?:it|this|(?:the|a) [\w -]{1,30}))?"
    r" (?:by \w+ing|in commit)\b"
)
_PRESCRIBED = lazy_regex(
    r"\bthe (?:fix|solution) is to\b|\bto fix (?:it|this)[,:]"
    r"|(?:^|(?<=[.*] )|(?<=^- )|(?<=\*\*))(?:fix|solution)\*{0,2}:"
    r"|^#+ (?:the )?(?:fix|solution)$",
    re.MULTILINE,
)
_TROUBLE = lazy_regex(
    r"\b(?:bug|error|exception|crash|fail|broke|root cause|symptom|regression|panic|hangs?\b|leak"
    r"|flaky)"
)
# In a longer note, a fix is one example among other things.
_LONGEST_RECIPE = 1_500


def check(document: Document, store: Store) -> Iterator[Finding]:
    if len(document.body) > _LONGEST_RECIPE and not is_divided(store, document):
        return
    for _, (fix, *_) in by_passage(store, document, document.derived(_recipes)):
        yield FIX_RECIPE.finding(
            document.path,
            "Describes a fix, which the code may already hold.",
            line=document.line_at(fix.start),
            evidence=quotes(document, [fix]),
        )


def _recipes(document: Document) -> list[Mention]:
    text = lowered(document.text)
    forms = (_TOLD, _PRESCRIBED) if _TROUBLE.search(text) else (_TOLD,)
    spans = sorted(match.span() for form in forms for match in form.finditer(text))
    return list(filter(is_asserted, stated(document, spans)))


FIX_RECIPE = Rule(
    name="fix-recipe",
    severity=Severity.INFO,
    heading="One-off fixes",
    finds='A short note that describes a fix: "the fix was to", "fixed by adding", or "Fix:" '
    "beside a failure. Conditions, quotes and standing rules are left alone.",
    why="The fix is in the code and its story is in git. In memory it only grows stale.",
    repair="Keep the lesson that applies next time, or archive the note.",
    check=every(check, *INDEX_ROLES, *MEMORY_ROLES),
    planners=(offer_archive_note, offer_entry_edits),
)
