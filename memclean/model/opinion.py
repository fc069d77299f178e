"""What an advisor said about a store, once its quotes have been checked."""

from enum import StrEnum

from msgspec import Struct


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


class Opinions(Struct, frozen=True):
    """All that is remembered of a store's second opinions."""

    given: tuple[Opinion, ...] = ()
    seen: tuple[str, ...] = ()
    """Digests of the notes and lines that an advisor has answered about."""
    is_reread: bool = False
    """An advisor has answered a later reading of the whole store."""
    mended: tuple[str, ...] = ()
    """Digests of the notes that an advisor has answered about, as later groups left them."""
