"""A page with no frontmatter at all."""

from collections.abc import Iterator

from memclean.layouts.schema.contract import contract_of
from memclean.layouts.schema.fixes.fix_frontmatter import offer_fix_frontmatter
from memclean.layouts.schema.inference import inferred_values
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.fields import has_no_frontmatter
from memclean.store.store import Role, Store


def check(store: Store) -> Iterator[Finding[dict[str, str]]]:
    for page in store.having(Role.PAGE, Role.INDEX):
        yield from _check_page(page, store)


def _check_page(page: Document, store: Store) -> Iterator[Finding[dict[str, str]]]:
    if (required := store.derived(contract_of).required(page)) and has_no_frontmatter(page):
        values = inferred_values(page, required, store.now.date())
        yield FRONTMATTER_MISSING.finding(page.path, "No frontmatter.").carrying(values)


FRONTMATTER_MISSING = Rule(
    name="frontmatter-missing",
    severity=Severity.WARNING,
    heading="No frontmatter",
    finds="The index, or a page in one of the schema's folders, with no frontmatter.",
    why="Without it the page can be neither ranked nor checked for staleness.",
    repair="`fix-frontmatter` adds the keys that the page or its place settles.",
    check=check,
    planners=(offer_fix_frontmatter,),
)
