"""A page that lacks a key which its type requires."""

from collections.abc import Iterator

from memclean.layouts.schema.contract import contract_of
from memclean.layouts.schema.fixes.fix_frontmatter import offer_fix_frontmatter
from memclean.layouts.schema.inference import inferred_values
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.fields import absent_keys
from memclean.store.shape import readable_header
from memclean.store.store import Role, Store
from memclean.text.wording import listed


def check(store: Store) -> Iterator[Finding[dict[str, str]]]:
    for page in store.having(Role.PAGE, Role.INDEX):
        yield from _check_page(page, store)


def _check_page(page: Document, store: Store) -> Iterator[Finding[dict[str, str]]]:
    """What can be filled in is a finding of its own, so that its repair resolves all of it."""
    required = store.derived(contract_of).required(page)
    missing = absent_keys(page, required) if readable_header(page) else []
    values = inferred_values(page, missing, store.now.date())
    if values:
        message = f"Lacks {listed(list(values), 6)}."
        yield FIELD_MISSING.finding(page.path, message, key=" ".join(values)).carrying(values)
    if unknown := [key for key in missing if key not in values]:
        message = f"Lacks {listed(unknown, 6)}, which the page does not tell."
        yield FIELD_MISSING.finding(page.path, message, key=" ".join(unknown)).carrying({})


FIELD_MISSING = Rule(
    name="field-missing",
    severity=Severity.WARNING,
    heading="Missing fields",
    finds="A page of a schema store without a key that its type requires.",
    why="The agent ranks people and work by these keys, and tells stale pages by `updated`.",
    repair="`fix-frontmatter` fills in what the page or its place settles. `updated` is the "
    "newest past date on the page, never today's. The rest takes your edit.",
    check=check,
    planners=(offer_fix_frontmatter,),
)
