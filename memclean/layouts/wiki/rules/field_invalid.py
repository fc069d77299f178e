"""A key that holds what the wiki does not know."""

from collections.abc import Iterator

from memclean.layouts.wiki.page_format import DATE_KEYS, NODE_TYPE, TIERS
from memclean.layouts.wiki.pages import each_page
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.fields import bad_values, line_of
from memclean.store.store import Store
from memclean.text.file_names import NOTE_TYPES

_ALLOWED = {"node_type": (NODE_TYPE,), "tier": TIERS, "type": NOTE_TYPES}


def check(page: Document, _store: Store) -> Iterator[Finding]:
    for key, message in bad_values(page, _ALLOWED, DATE_KEYS):
        yield FIELD_INVALID.finding(page.path, f"{message}.", line=line_of(page, key), key=key)


FIELD_INVALID = Rule(
    name="field-invalid",
    severity=Severity.WARNING,
    heading="Invalid fields",
    finds="A wiki page with an unknown `node_type`, `tier` or `type`, or an `ocd` or `lmd` that is "
    "no date.",
    why="Searches by tier, type or date pass the page over.",
    repair="`fix-frontmatter` corrects `node_type`, infers the tier and sets `lmd` to today. A "
    "type or a birth date takes your edit.",
    check=each_page(check),
)
