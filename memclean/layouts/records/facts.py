"""The age threshold, and what a published record's name is made from."""

from datetime import datetime

from msgspec import field
from msgspec.structs import replace

from memclean.agents.config_file import setting
from memclean.language.dates.timestamps import parse_duration
from memclean.layouts.records.file_format import POLICY, STATE, Places, places_of
from memclean.model.evidence import LayoutFacts
from memclean.model.machine import Machine
from memclean.model.settings import Settings
from memclean.rules.strays.stray_file import OLDER_THAN
from memclean.store.store import Store

_MOST_FOLDERS = 200


class RecordFacts(LayoutFacts, frozen=True):
    places: Places = field(default_factory=Places)
    stranded_after: int | None = None
    """The policy's threshold, in seconds."""
    branch: str | None = None
    head: str | None = None


def gather(machine: Machine, settings: Settings, now: datetime) -> RecordFacts:
    branch, head = machine.git_head()
    facts = RecordFacts(places=places_of(machine), branch=branch, head=head)
    written = setting(machine, POLICY, "session", "stranded_after")
    try:
        return replace(facts, stranded_after=parse_duration(str(written)))
    except ValueError as error:
        if OLDER_THAN.value(settings) or not _may_have_strays(machine, facts.places):
            return facts
        cause = "is not set" if written is None else f"is of no use: {error}"
    notice = f"Temp files stay without --older-than: stranded_after in {POLICY} {cause}."
    return replace(facts, notices=(notice,), awaited=OLDER_THAN)


def facts_of(store: Store) -> RecordFacts:
    facts = store.evidence.layout
    return facts if isinstance(facts, RecordFacts) else RecordFacts()


def threshold_of(store: Store) -> int | None:
    """Return the age threshold in seconds. A default could sweep files that are being written."""
    return OLDER_THAN.value(store.settings) or facts_of(store).stranded_after


def _may_have_strays(machine: Machine, places: Places) -> bool:
    """Look for temp files, so that nobody is asked for a threshold in vain."""
    folders = [places.sessions, STATE]
    for folder in folders:
        paths = [f"{folder}/{name}" for name in machine.names(folder)]
        if len(folders) > _MOST_FOLDERS or any(map(places.kind_of, paths)):
            return True
        others = (path for path in paths if not path.endswith(".md"))
        folders += [path for path in others if (stat := machine.stat(path)) and stat.is_folder]
    return any(map(places.kind_of, machine.names()))
