"""The pieces of text that the agent reads, and the topics that they form."""

from enum import StrEnum

from msgspec import Struct

from memclean.model.snapshot import short_digest


class PassageKind(StrEnum):
    NOTE = "note"
    """The body of a note."""
    ENTRY = "entry"
    """A fact written straight into an index, or a bullet or `§` entry of a one-file memory."""
    HOOK = "hook"
    """An index line that lists a note."""
    INSTRUCTION = "instruction"
    """A paragraph, bullet or table row of an instruction file. It is never edited."""


class Passage(Struct, frozen=True):
    """A span of a file that makes one point and can be changed on its own."""

    kind: PassageKind
    path: str
    """In the store; for an instruction, the `name` of its file."""
    start: int
    end: int
    """Offsets in the file's text. They take in a bullet, but no last line end and no `§`."""
    line: int
    text: str
    """What stands in the span, with secrets masked."""
    notes: tuple[str, ...] = ()
    """For a hook, the files that it lists."""

    @property
    def digest(self) -> str:
        """Names it for as long as its text stays the same."""
        return short_digest(self.path, self.text)

    @property
    def place(self) -> str:
        return self.path if self.kind is PassageKind.NOTE else f"{self.path}:{self.line}"


class Compared(Struct, frozen=True):
    """The notes, entries or hooks that a finding is about."""

    members: tuple[Passage, ...]

    @property
    def entries(self) -> tuple[Passage, ...]:
        """The members that are only a part of their file."""
        return tuple(member for member in self.members if member.kind is not PassageKind.NOTE)

    @property
    def notes(self) -> tuple[str, ...]:
        """The paths of the members that are whole notes."""
        return tuple(member.path for member in self.members if member.kind is PassageKind.NOTE)


class Topic(Compared, frozen=True):
    """Two to six notes or entries on one subject, with the lines that load about it.

    Notes come before entries, and the closest first.
    """

    index_lines: tuple[Passage, ...] = ()
    """The members' hooks, then other lines of an index on the subject."""
    instruction_lines: tuple[Passage, ...] = ()
    terms: tuple[str, ...] = ()
    """A few words that the members share, which name the subject."""

    @property
    def passages(self) -> tuple[Passage, ...]:
        return (*self.members, *self.index_lines, *self.instruction_lines)


class Nearest(Struct, frozen=True):
    """What else is written on the subject of one note or text, the closest first."""

    notes: tuple[Passage, ...] = ()
    """Notes, and entries of one-file memories."""
    index_lines: tuple[Passage, ...] = ()
    """Facts, and the hooks of other notes."""
    instruction_lines: tuple[Passage, ...] = ()
