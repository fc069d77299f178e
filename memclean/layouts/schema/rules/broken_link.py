"""A relative link between pages that lands nowhere."""

from collections.abc import Iterator

from memclean.layouts.schema.fixes.mend_links import (
    BrokenLink,
    missing_links,
    offer_retarget,
    offer_stubs,
    offer_unlink,
)
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.links.guesses import renamed_to, spelt_otherwise
from memclean.store.store import Role, Store
from memclean.text.wording import clipped


def check(store: Store) -> Iterator[Finding[BrokenLink]]:
    for page in store.having(Role.PAGE):
        for target, links in missing_links(store, page).items():
            renamed = renamed_to(store, target)
            paths = [renamed] if renamed else spelt_otherwise(store, page, links[0].target)
            found = [path for path in paths if store.role(store.documents[path]) is Role.PAGE]
            yield BROKEN_LINK.finding(
                page.path,
                f"Links to {clipped(target, 80)}, which is not there.",
                line=page.line_at(links[0].start),
                key=target,
            ).carrying(BrokenLink(target, links[0].label, found))


BROKEN_LINK = Rule(
    name="broken-link",
    severity=Severity.INFO,
    heading="Links that land nowhere",
    finds="A relative link on a page of a schema store to a page or folder that is not there.",
    why="The agent follows it and finds nothing, or takes the person for a stranger.",
    repair="`create-stub` gives a missing person a page with `importance: low`. `remove-link` "
    "unlinks anything else and keeps its text. `retarget-link` follows a page that has moved.",
    check=check,
    planners=(offer_retarget, offer_stubs, offer_unlink),
)
