"""`broken-link` in a schema store: a relative link between pages that lands nowhere."""

from collections.abc import Iterator

from memclean.layouts.schema.fixes.mend_links import (
    BrokenLink,
    missing_links,
    offer_retarget,
    offer_stubs,
    offer_unlink,
)
from memclean.model.finding import Finding
from memclean.rules.index import broken_link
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


BROKEN_LINK = broken_link.BROKEN_LINK.variant(check, offer_retarget, offer_stubs, offer_unlink)
