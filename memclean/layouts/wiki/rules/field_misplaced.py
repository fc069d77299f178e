"""A page's dates under `metadata:`."""

from collections.abc import Iterator

from memclean.layouts.wiki.page_format import nested_dates
from memclean.layouts.wiki.pages import each_page
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.wording import listed


def check(page: Document, _store: Store) -> Iterator[Finding]:
    if nested := nested_dates(page):
        message = f"Has {listed([field.key for field in nested])} under metadata, not on top."
        yield FIELD_MISPLACED.finding(page.path, message, line=page.line_at(nested[0].start))


FIELD_MISPLACED = Rule(
    name="field-misplaced",
    severity=Severity.WARNING,
    heading="Dates under metadata",
    finds="A wiki page with `ocd` or `lmd` under `metadata:`.",
    why="The wiki's tools write both at the top level, so the page can end up with two birth "
    "dates.",
    repair="`fix-frontmatter` lifts them. `ocd` keeps its value; `lmd` becomes today, as in every "
    "repair.",
    check=each_page(check),
)
