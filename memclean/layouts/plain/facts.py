"""Which agent the folder belongs to."""

from datetime import datetime

from msgspec import field

from memclean.layouts.plain.host import Host
from memclean.layouts.plain.recognise import host_for
from memclean.model.evidence import LayoutFacts
from memclean.model.machine import Machine
from memclean.model.settings import Settings
from memclean.store.store import Store


class PlainFacts(LayoutFacts, frozen=True):
    host: Host = field(default_factory=Host)


def gather(machine: Machine, settings: Settings, now: datetime) -> PlainFacts:
    host = host_for(machine)
    entry_files = LayoutFacts().entry_files | host.essential
    return PlainFacts(host.read_only, host.locks, entry_files=entry_files, host=host)


def host_in(store: Store) -> Host:
    facts = store.evidence.layout
    return facts.host if isinstance(facts, PlainFacts) else Host()
