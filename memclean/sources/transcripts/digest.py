"""What is remembered of one transcript: positions, times and ids, and none of its text."""

from typing import NamedTuple

from msgspec import Struct, field


class Call(NamedTuple):
    """The agent used a file tool on a note."""

    action: str
    """One of "read", "create" and "edit"."""
    note: str
    when: str


class Digest(Struct):
    """What is remembered of one transcript."""

    signature: list[int] = field(default_factory=list)
    """The file's size first, then whatever else changes with it."""
    edges: str = ""
    """A hash of its first and last bytes, by which a file that only grew is recognised."""
    scanned: int = 0
    """Where the last whole line ends."""
    is_evidence: bool = False
    conversation: str = ""
    started: str = ""
    typed: list[int] = field(default_factory=list)
    """Where each line with the person's words starts."""
    kept: list[int] = field(default_factory=list)
    """Those of `typed` that bear on a feedback note."""
    kept_for: str = ""
    """The `Subjects.key` that chose them."""
    calls: dict[str, Call] = field(default_factory=dict)
    """By id. One that failed is dropped."""
    unanswered: list[str] = field(default_factory=list)
    too_long: int = 0
    broken: int = 0
