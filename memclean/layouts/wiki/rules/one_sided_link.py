"""A page that does not link back to a page that links to it."""

from collections.abc import Iterator

from memclean.layouts.wiki.fixes.steps import LinkBack
from memclean.layouts.wiki.page_format import APPLIES_TO, GOVERNED_BY, SEE_ALSO
from memclean.layouts.wiki.pages import pages_of, wikilinks
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.links.graph import Edge
from memclean.store.links.resolver import loose_name
from memclean.store.sections import section_at
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import clipped

_COUNTERPART = {APPLIES_TO: GOVERNED_BY, GOVERNED_BY: APPLIES_TO}
_IN_BACKTICKS = lazy_regex(r"`\[\[([^\[\]\n|#]{1,300}+)")


def check(store: Store) -> Iterator[Finding[LinkBack]]:
    pages = pages_of(store)
    links: dict[tuple[str, str], list[Edge]] = {}
    for page in pages.values():
        for edge in wikilinks(store, page):
            if edge.path in pages:
                links.setdefault((edge.path, page.path), []).append(edge)
    for (target, source), edges in sorted(links.items()):
        mentioned = pages[target].derived(_names_in_backticks)
        if (source, target) not in links and loose_name(source) not in mentioned:
            yield _finding(target, edges)


def _names_in_backticks(page: Document) -> set[str]:
    """Return what the page links to in code. That asks for no link back, but counts as one."""
    return set(map(loose_name, _IN_BACKTICKS.findall(page.text)))


def _finding(target: str, edges: list[Edge]) -> Finding[LinkBack]:
    source = edges[0].source
    typed = (section_at(source, edge.link.start, *_COUNTERPART) for edge in edges)
    section = next((_COUNTERPART[title] for title in typed if title), SEE_ALSO)
    line = source.line_at(edges[0].link.start)
    return ONE_SIDED_LINK.finding(
        target,
        f"No link back to {source.path}.",
        key=source.path,
        related=(source.path,),
        evidence=(Clue(clipped(source.lines[line - 1], 200), source.path, source.path, line),),
    ).carrying(LinkBack(source.path, section))


ONE_SIDED_LINK = Rule(
    name="one-sided-link",
    severity=Severity.WARNING,
    heading="Missing links back",
    finds="A wiki page that another page links to with `[[name]]`, and that does not link back.",
    why="The agent may land on either page, and from this one it cannot find the other.",
    repair="`link-back` adds the link, under the section that answers the other page's.",
    check=check,
)
