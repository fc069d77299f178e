"""The figures by which a clean-up is judged, for comparing one audit with a later one."""

from collections import Counter

from msgspec import Struct

from memclean.audit.run import Audit
from memclean.model.finding import Severity
from memclean.store.index_load import Load, load_of
from memclean.text.tokens import estimate_tokens


class Figures(Struct, frozen=True):
    tokens: int
    """An estimate for what the agent loads of the store in every conversation."""
    notes: int
    load: Load | None
    findings: Counter[Severity]


def figures_of(audit: Audit) -> Figures:
    store, layout = audit.store, audit.layout
    return Figures(
        tokens=tokens_of(audit),
        notes=len(store.memories),
        load=load_of(store) if layout.has_load_limit else None,
        findings=Counter(finding.severity for finding in audit.findings),
    )


def tokens_of(audit: Audit) -> int:
    return estimate_tokens("\n".join(filter(None, audit.layout.loads(audit.store))))
