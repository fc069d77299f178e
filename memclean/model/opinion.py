"""What an advisor said about a store, once its quotes have been checked."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace


class OpinionKind(StrEnum):
    CONFLICT = "conflict"
    STALE = "stale"
    DUPLICATE = "duplicate"
    REDUNDANT = "redundant"
    WORDY = "wordy"
    BLOATED = "bloated"
    PRIVATE = "private"


class Quote(Struct, frozen=True):
    path: str
    """A file of the store, or the name of an instruction file."""
    text: str
    passage: str
    """A digest of the lines that it stands in. Most opinions lapse when they change."""


class Edit(Struct, frozen=True):
    path: str
    old: str
    new: str


class Way(Struct, frozen=True):
    """One way to settle a conflict that only the owner can decide."""

    holds: str
    """What is true if this is the way, in a few words."""
    edits: tuple[Edit, ...]


class Opinion(Struct, frozen=True):
    kind: OpinionKind
    why: str
    quotes: tuple[Quote, ...]
    """The first is from the store."""
    advisor: str
    """Who gave it, in a few words."""
    edits: tuple[Edit, ...] = ()
    archive: tuple[str, ...] = ()
    refusal: str = ""
    """Why its draft was thrown away."""
    agreeing: tuple[Quote, ...] = ()
    """The quotes of a conflict that the person left standing when they chose a sentence."""
    is_minor: bool = False
    """The advisor thinks it tidying that a busy owner could skip."""
    ways: tuple[Way, ...] = ()
    """In the place of one draft."""

    @property
    def drafts(self) -> dict[str, "Opinion"]:
        """The opinion as each of its ways would draft it, by what then holds. Or itself alone."""
        ways = {way.holds: replace(self, edits=way.edits, ways=()) for way in self.ways}
        return ways or {"": self}


class Opinions(Struct, frozen=True):
    """All that is remembered of a store's second opinions."""

    given: tuple[Opinion, ...] = ()
    seen: tuple[str, ...] = ()
    """Digests of the notes and lines that an advisor has answered about."""
    is_reread: bool = False
    """An advisor has answered a later reading of the whole store."""
    mended: tuple[str, ...] = ()
    """Digests of the notes that an advisor has answered about, as later groups left them."""
    found: int = 0
    """How many main opinions the latest of the later readings added."""
