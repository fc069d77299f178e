"""A patterns page that does not say how it knows."""

import re
from collections.abc import Iterator

from memclean.layouts.schema.claims import FOOTNOTE, INFERRED
from memclean.layouts.schema.fixes.log import Flag
from memclean.layouts.schema.page_types import kind_of
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule, each
from memclean.store.document import Document
from memclean.store.store import Role, Store
from memclean.text.lazy_regex import lazy_regex

_CLAIM = lazy_regex(r"^(?! {0,3}#)[^\w\n]*+\w", re.MULTILINE)


def check(page: Document, _store: Store) -> Iterator[Finding[Flag]]:
    claim = kind_of(page.path) == "patterns" and _CLAIM.search(page.prose)
    if claim and not FOOTNOTE.search(page.prose) and not INFERRED.search(page.body):
        message = "Its claims have no footnote and no (inferred) marker."
        finding = UNSOURCED_CLAIM.finding(page.path, message, line=page.line_at(claim.start()))
        yield finding.carrying(Flag("unsourced"))


UNSOURCED_CLAIM = Rule(
    name="unsourced-claim",
    severity=Severity.WARNING,
    heading="Patterns without provenance",
    finds="A page in `patterns/` that has text, but neither a `^[source: …]` footnote nor an "
    "`(inferred)` marker.",
    why="Everything downstream reads these pages as ground truth about the person.",
    repair="Edit the page to mark its claims `(inferred)`, or leave it flagged. memclean never "
    "adds a footnote.",
    check=each(check, Role.PAGE),
)
