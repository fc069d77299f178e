"""What the `records` layout reads, finds and offers."""

from msgspec.structs import replace

from memclean.layouts.layout import Layout
from memclean.layouts.records.facts import gather
from memclean.layouts.records.file_format import Places, places_of
from memclean.layouts.records.rules import RULES
from memclean.layouts.records.verify import verify
from memclean.model.machine import Machine
from memclean.store.document import Document
from memclean.store.store import Role


def _classify(document: Document) -> Role:
    # A record is history: it is never stale, and no duplicate of another.
    return Role.LOG if document.is_markdown else Role.OTHER


def _fit(machine: Machine) -> Layout:
    return replace(RECORDS, scope=places_of(machine).scope)


RECORDS = Layout(
    name="records",
    classify=_classify,
    rules=RULES,
    scope=Places().scope,
    fit=_fit,
    gather=gather,
    verify=verify,
    withheld=frozenset({"archive", "delete", "merge"}),
)
