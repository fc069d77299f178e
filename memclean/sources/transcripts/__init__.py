"""Read what the person typed, and when notes were used."""

from memclean.model.evidence import Progress, Unavailable, no_progress
from memclean.model.location import Location
from memclean.model.sessions import Sessions
from memclean.store.store import Store


def read_sessions(
    location: Location, store: Store, glob: str | None = None, progress: Progress = no_progress
) -> Sessions | Unavailable:
    return Unavailable("sessions", "transcripts are not read yet")
