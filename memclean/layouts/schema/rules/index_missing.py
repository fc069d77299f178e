"""Pages, but no index.md."""

from collections.abc import Iterator

from memclean.layouts.schema.fixes.add_to_index import INDEX_NAME, offer_new_index
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.store import Role, Store
from memclean.text.wording import counted


def check(store: Store) -> Iterator[Finding]:
    pages = store.having(Role.PAGE)
    if pages and store.index is None and not store.snapshot.is_unread(INDEX_NAME):
        message = f"No index leads to the store's {counted(len(pages), 'page')}."
        yield INDEX_MISSING.finding(INDEX_NAME, message)


INDEX_MISSING = Rule(
    name="index-missing",
    severity=Severity.CRITICAL,
    heading="No index",
    finds="A schema store that has pages, but no index.md.",
    why="The agent starts at the index, and opens only the pages that it names.",
    repair="`add-to-index` creates one that lists every page.",
    check=check,
    planners=(offer_new_index,),
)
