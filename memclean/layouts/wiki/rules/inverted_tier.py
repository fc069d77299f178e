"""A page whose tier and link sections point opposite ways."""

from collections.abc import Iterator

from memclean.layouts.wiki.page_format import APPLIES_TO, GOVERNED_BY, has_section, is_inverted
from memclean.layouts.wiki.pages import each_page
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.fields import word_of
from memclean.store.sections import section_named
from memclean.store.store import Store


def check(page: Document, _store: Store) -> Iterator[Finding]:
    tier = word_of(page, "tier")
    section = section_named(page, APPLIES_TO) or section_named(page, GOVERNED_BY)
    if section and is_inverted(tier, has_section(page, APPLIES_TO), has_section(page, GOVERNED_BY)):
        if tier == "component":
            message = "A component, but it has an Applies to section."
        else:
            message = f"Tagged {tier}, but it only has a Governed by section."
        yield INVERTED_TIER.finding(page.path, message, line=page.line_at(section.start))


INVERTED_TIER = Rule(
    name="inverted-tier",
    severity=Severity.WARNING,
    heading="Tiers built backwards",
    finds="A wiki hub or aspect that has `## Governed by` but no `## Applies to`, or a component "
    "that has `## Applies to`.",
    why="The agent walks from hubs and aspects down to components. A page that is built the "
    "other way round leads it nowhere, or is passed over as a leaf.",
    repair="`fix-tier` changes the tier, or adds an `## Applies to` list.",
    check=each_page(check),
)
