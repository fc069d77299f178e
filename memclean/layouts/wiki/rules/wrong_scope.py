"""A page that belongs in another of the wiki's scopes."""

from collections.abc import Iterator

from memclean.layouts.wiki.facts import WikiFacts, WikiScope
from memclean.layouts.wiki.field_schema import inferred_tier
from memclean.layouts.wiki.pages import each_page
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.fields import word_of
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex

_SOMEBODYS_HOME = lazy_regex(
    r"(?<![\w/])(?:/Users/|/home/|C:\\Users\\)"
    r"(?!(?:you|me|user|username|name|example|runner|Shared|linuxbrew)\b)[A-Za-z][\w.-]{0,40}+[/\\]"
)


def check(page: Document, store: Store) -> Iterator[Finding]:
    facts = store.evidence.layout
    scope = facts.scope if isinstance(facts, WikiFacts) else None
    home = scope and _SOMEBODYS_HOME.search(page.text)
    if scope is WikiScope.PROJECT:
        if home:
            message = f"Names {home[0]} on one machine, so it belongs in the local scope."
            yield WRONG_SCOPE.finding(page.path, message, line=page.line_at(home.start()))
        elif page.type == "user":
            yield WRONG_SCOPE.finding(page.path, "About the user, so it belongs in the user scope.")
    elif scope and not home:
        is_local_hub = scope is WikiScope.LOCAL and word_of(page, "tier") == "hub"
        if page.type == "project" and (is_local_hub or inferred_tier(page) == "hub"):
            message = "Describes the project's structure, so it belongs in the project scope."
            yield WRONG_SCOPE.finding(page.path, message)


WRONG_SCOPE = Rule(
    name="wrong-scope",
    severity=Severity.INFO,
    heading="Pages in the wrong scope",
    finds="A project's hub page outside the wiki's project scope; or, inside it, a page about "
    "the user or one that names somebody's home folder.",
    why="Only the project scope is shared. Structure kept outside it helps nobody else, and "
    "private details kept inside it are pushed.",
    repair="None: memclean never moves a page between scopes.",
    check=each_page(check),
)
