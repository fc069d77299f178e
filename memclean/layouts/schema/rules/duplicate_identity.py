"""Two people pages that claim one identity."""

from collections import defaultdict
from collections.abc import Iterator

from memclean.layouts.schema.fixes.log import Flag
from memclean.layouts.schema.identity import identities_of, is_same, key_of
from memclean.layouts.schema.page_types import kind_of
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.store import Role, Store


def check(store: Store) -> Iterator[Finding[Flag]]:
    first_claims: dict[str, dict[str, str]] = defaultdict(dict)
    for page in store.having(Role.PAGE):
        identities = page.derived(identities_of) if kind_of(page.path) == "people" else []
        shared: dict[str, str] = {}
        for identity in identities:
            claims = first_claims[key_of(identity)]
            rivals = (path for claimed, path in claims.items() if is_same(identity, claimed))
            if (rival := next(rivals, page.path)) != page.path:
                shared.setdefault(rival, identity)
            claims.setdefault(identity, page.path)
        for rival, identity in shared.items():
            yield DUPLICATE_IDENTITY.finding(
                page.path,
                f"Has the same identity as {rival}.",
                key=rival,
                related=(rival,),
                evidence=(Clue(identity, "both pages"),),
                passages=(),
            ).carrying(Flag("with a duplicate identity"))


DUPLICATE_IDENTITY = Rule(
    name="duplicate-identity",
    severity=Severity.WARNING,
    heading="Identities claimed twice",
    finds="Two people pages with the same `source_key`, or the same entry in `identities`.",
    why="Either one page is about somebody else, or a merge left an emptied page behind. "
    "Nothing in the files tells which.",
    repair="None: memclean neither merges nor picks. The memory job knows which pages it joined; "
    "if one key is simply wrong, edit it.",
    check=check,
)
