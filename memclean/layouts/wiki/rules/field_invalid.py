"""A key that holds what the wiki does not know."""

from collections.abc import Iterator

from memclean.layouts.wiki.anatomy import DATE_KEYS, TIERS
from memclean.layouts.wiki.pages import each_page
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.fields import bad_values, line_of
from memclean.store.store import Store

_ALLOWED = {"tier": TIERS, "type": ("project", "reference", "feedback", "user")}


def check(page: Document, _store: Store) -> Iterator[Finding]:
    for key, message in bad_values(page, _ALLOWED, DATE_KEYS):
        yield FIELD_INVALID.finding(page.path, message, line=line_of(page, key), key=key)


FIELD_INVALID = Rule(
    name="field-invalid",
    severity=Severity.WARNING,
    heading="Invalid fields",
    finds="A wiki page with an unknown `tier` or `type`, or an `ocd` or `lmd` that is no date.",
    why="Searches by tier, type or date pass the page over.",
    repair="`fix-frontmatter` infers the tier and sets `lmd` to today. A type or a birth date "
    "takes your edit.",
    check=each_page(check),
)
