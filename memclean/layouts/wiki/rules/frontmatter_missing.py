"""A page with no frontmatter at all."""

from collections.abc import Iterator

from memclean.layouts.wiki.pages import each_page
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.fields import has_no_frontmatter
from memclean.store.store import Store


def check(page: Document, _store: Store) -> Iterator[Finding]:
    if has_no_frontmatter(page):
        yield FRONTMATTER_MISSING.finding(page.path, "No frontmatter, so no search finds it.")


FRONTMATTER_MISSING = Rule(
    name="frontmatter-missing",
    severity=Severity.WARNING,
    heading="No frontmatter",
    finds="A wiki page with no frontmatter.",
    why="Recall ranks pages by their description, so this one is invisible.",
    repair="`fix-frontmatter` adds the whole block, inferred from the page and dated today.",
    check=each_page(check),
)
