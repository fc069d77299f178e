"""The finding for a link that lands nowhere, wherever it stands."""

from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.links.graph import Edge
from memclean.store.links.guesses import meant_by
from memclean.store.links.resolver import joined, resolver_of
from memclean.store.store import Role, Store
from memclean.text.wording import clipped


def lost_link(
    rule: Rule, store: Store, edge: Edge, severity: Severity | None = None
) -> Finding[Edge]:
    source, link = edge.source, edge.link
    resolver = resolver_of(store)
    name = clipped(
        resolver.path_meant(source, link) if resolver.is_by_address(link) else link.target, 120
    )
    name = f"[[{name}]]" if link.kind == "wiki" else name
    namesakes = resolver.namesakes(link.target)
    message, clues = f"{name} is not there", []
    if meant := meant_by(store, edge):
        message += f"; it may be {meant.path}"
        clues.append(Clue(meant.reason, path=meant.path))
    elif namesakes and store.role(namesakes[0]) is Role.ARCHIVED:
        message = f"{name} was archived"
    elif severity is Severity.WARNING:
        message = f"{name} is in neither the store nor the project"
    elif severity:
        message = f"{name} is not in the store; it may be the project's"
    return rule.finding(
        source.path,
        f"{message}.",
        severity,
        line=source.line_at(link.start),
        key=joined(source.folder, link.target),
        evidence=tuple(clues),
    ).carrying(edge)
