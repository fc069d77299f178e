"""A page past its decay window."""

from collections.abc import Iterator

from memclean.language.dates.written import parse_date
from memclean.layouts.schema.contract import contract_of
from memclean.layouts.schema.fixes.log import Flag
from memclean.layouts.schema.page_types import DECAY_DAYS
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.fields import line_of, word_of
from memclean.store.store import Role, Store
from memclean.text.wording import counted


def check(store: Store) -> Iterator[Finding[Flag]]:
    for page in store.having(Role.PAGE):
        yield from _check_page(page, store)


def _check_page(page: Document, store: Store) -> Iterator[Finding[Flag]]:
    decay, updated = word_of(page, "decay"), parse_date(page.field("updated"))
    if decay not in DECAY_DAYS or updated is None:
        return
    age = (store.now.date() - updated).days
    if age > store.derived(contract_of).window(decay):
        facts = f"updated {updated}, decay {decay}"
        yield STALE_PAGE.finding(
            page.path,
            f"Updated {counted(age, 'day')} ago, past its {decay} window.",
            line=line_of(page, "updated"),
            evidence=(Clue(facts, "frontmatter"),),
        ).carrying(Flag(f"stale ({facts})"))


STALE_PAGE = Rule(
    name="stale-page",
    severity=Severity.WARNING,
    heading="Pages past their decay window",
    finds="A page whose `updated` is longer ago than its `decay` allows.",
    why="The agent ranks work by these pages, and takes an old priority for today's.",
    repair="`log-review` flags it in log.md. Edit the page to bring it up to date; its date "
    "cannot be bumped on its own.",
    check=check,
)
