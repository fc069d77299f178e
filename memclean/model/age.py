"""What is known of when a note got its words."""

from datetime import datetime, timedelta

from msgspec import Struct


class Dated(Struct, frozen=True):
    """A moment in a note's life, and how it is known."""

    when: datetime
    source: str
    """How we know, in a few words: "frontmatter `created`", "commit 3f9a1c2"."""
    certain: bool = True
    """If not, the true time may be any earlier one: a copy resets a file's time."""
    whole_day: bool = False
    """Only the day is known, and `when` is its start."""

    @property
    def latest(self) -> datetime:
        """The last moment at which the event can have happened."""
        return self.when + timedelta(days=1) if self.whole_day else self.when


class Stamps(Struct, frozen=True):
    """The dates in a note's frontmatter."""

    created: Dated | None
    modified: Dated | None


class OwnEdit(Struct, frozen=True):
    """An edit that the person made in the app."""

    before: Dated
    """When the note had last changed until then."""
    lines: tuple[str, ...]
    """Digests of the lines that it wrote."""


class KeptAge(Struct, frozen=True):
    """The age of one version of a note. It holds for as long as the file has those bytes."""

    path: str
    digest: str
    since: float | None
    """When the note got its words. A later commit of this version holds only repairs.

    None if the person wrote this version, which is then dated like any other file.
    """
    is_committed: bool = False
    """Whether `since` is the time of a commit, rather than of the file."""
    stamps: Stamps | None = None
    """The frontmatter's dates before a repair wrote the day of the repair there."""
    is_merged: bool = False
    """It has taken in lines of another note, which were written on another day."""
    edits: tuple[OwnEdit, ...] = ()
    """The person's edits since anybody else wrote to the note, oldest first."""
