"""A page without the standing section for its lessons."""

from collections.abc import Iterator

from memclean.layouts.wiki.page_format import NOTES, has_section
from memclean.layouts.wiki.pages import each_page
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.store import Store


def check(page: Document, _store: Store) -> Iterator[Finding]:
    if not has_section(page, NOTES):
        yield SECTION_MISSING.finding(page.path, f"No {NOTES} section.")


SECTION_MISSING = Rule(
    name="section-missing",
    severity=Severity.WARNING,
    heading="Missing sections",
    finds=f"A wiki page without `## {NOTES}`.",
    why="Corrections are filed under that heading, and the janitor refuses to write a page "
    "that lacks it.",
    repair="`add-section` adds the heading: above the lessons that end the page, or else last.",
    check=each_page(check),
)
