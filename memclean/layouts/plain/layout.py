"""What the `plain` layout reads, finds and offers."""

from msgspec.structs import replace

from memclean.layouts.layout import Layout
from memclean.layouts.plain.content_near_limit import CONTENT_NEAR_LIMIT
from memclean.layouts.plain.content_overflow import CONTENT_OVERFLOW
from memclean.layouts.plain.facts import gather, host_in
from memclean.layouts.plain.host import Host
from memclean.layouts.plain.hosts import usual_places
from memclean.layouts.plain.recognise import host_for, recognises
from memclean.layouts.plain.verify import verify
from memclean.model.machine import Machine
from memclean.rules.duplicates import PAIR_RULES
from memclean.rules.files import FILE_RULES
from memclean.rules.index.archive_exposed import ARCHIVE_EXPOSED
from memclean.rules.missing_notes.files_vanished import FILES_VANISHED
from memclean.rules.stale import STALE_RULES
from memclean.rules.strays import STRAY_FILE


def _fit(machine: Machine) -> Layout:
    host = host_for(machine)
    return replace(PLAIN, classify=host.classify, scope=host.scope, withheld=host.withheld)


PLAIN = Layout(
    name="plain",
    recognises=recognises,
    classify=Host().classify,
    rules=(
        *FILE_RULES,
        CONTENT_OVERFLOW,
        CONTENT_NEAR_LIMIT,
        FILES_VANISHED,
        STRAY_FILE,
        ARCHIVE_EXPOSED,
        *PAIR_RULES,
        *STALE_RULES,
    ),
    scope=Host().scope,
    fit=_fit,
    gather=gather,
    verify=verify,
    usual_places=usual_places,
    loads=lambda store: host_in(store).loads(store),
)
