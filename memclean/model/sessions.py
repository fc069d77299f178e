"""What the transcripts say."""

from collections.abc import Mapping
from datetime import datetime

from msgspec import Struct, field


class TypedMessage(Struct, frozen=True):
    """A message that the person typed, with secrets masked."""

    conversation: str
    when: datetime
    text: str


class NoteUse(Struct, frozen=True):
    """The agent wrote or read a note."""

    conversation: str
    when: datetime


class Usage(Struct, frozen=True):
    """When the agent wrote a note and last read it."""

    first_written: NoteUse | None = None
    last_written: NoteUse | None = None
    last_read: NoteUse | None = None


class Sessions(Struct, frozen=True):
    """What the transcripts say about a store."""

    transcripts: int = 0
    typed: tuple[TypedMessage, ...] = ()
    """Oldest first, once each. Only messages that bear on a feedback note are kept."""
    usage: Mapping[str, Usage] = field(default_factory=dict)
    """By the note's path in the store."""
    started: Mapping[str, datetime] = field(default_factory=dict)
    """When each conversation began, by its id."""
    gaps: tuple[str, ...] = ()
    """What could not be read, in sentences. The rest of the evidence stands without it."""
