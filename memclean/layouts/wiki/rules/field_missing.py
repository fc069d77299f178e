"""A page that lacks a required key."""

from collections.abc import Iterator

from memclean.layouts.wiki.page_format import REQUIRED
from memclean.layouts.wiki.pages import each_page
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.fields import absent_keys
from memclean.store.shape import readable_header
from memclean.store.store import Store
from memclean.text.wording import listed


def check(page: Document, _store: Store) -> Iterator[Finding]:
    if readable_header(page) and (missing := absent_keys(page, REQUIRED)):
        message = f"Lacks {listed(missing, len(REQUIRED))}."
        yield FIELD_MISSING.finding(page.path, message, key=" ".join(missing))


FIELD_MISSING = Rule(
    name="field-missing",
    severity=Severity.WARNING,
    heading="Missing fields",
    finds=f"A wiki page that lacks any of {', '.join(f'`{key}`' for key in REQUIRED)}.",
    why="The wiki ranks, dates and files a page by these keys.",
    repair="`fix-frontmatter` infers them from the page. `ocd` is its old `lmd`, or else today. "
    "The tier is hub if it has `globs`, aspect if it has `## Applies to`, and else component.",
    check=each_page(check),
)
