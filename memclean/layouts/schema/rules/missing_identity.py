"""A people page that does not say whom it is about."""

from collections.abc import Iterator

from memclean.layouts.schema.fixes.log import Flag
from memclean.layouts.schema.fixes.set_identity import offer_set_identity
from memclean.layouts.schema.identity import identities_of
from memclean.layouts.schema.page_types import kind_of
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule, each
from memclean.store.document import Document
from memclean.store.store import Role, Store


def check(page: Document, _store: Store) -> Iterator[Finding[Flag]]:
    if kind_of(page.path) == "people" and not identities_of(page):
        finding = MISSING_IDENTITY.finding(page.path, "No source_key.")
        yield finding.carrying(Flag("without an identity"))


MISSING_IDENTITY = Rule(
    name="missing-identity",
    severity=Severity.WARNING,
    heading="People without an identity",
    finds="A people page with neither a `source_key` nor an `identities` list.",
    why="The page is found only by its file name, so a namesake's messages can end up on it.",
    repair="`set-identity` asks you for the source_key that the memory job uses for this person. "
    "memclean never derives one, not even from `email`.",
    check=each(check, Role.PAGE),
    planners=(offer_set_identity,),
)
