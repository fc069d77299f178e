"""Keep what git said about a store's project between runs. It can be deleted at any time."""

from collections.abc import Sized
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct, field

import memclean
from memclean.model.project import LostName
from memclean.model.snapshot import digest_of
from memclean.sources.checkout import Checkout
from memclean.sources.project.log import Logged
from memclean.sources.project.note_commits import NoteHistory
from memclean.sources.project.path_history import Moves
from memclean.sources.project.repository import shallow_edge
from memclean.system.atomic import write_private
from memclean.system.folders import project_cache
from memclean.system.reading import read_regular

VERSION = 2
_MOST_BYTES = 256 * 1024 * 1024


class Tip(Struct, frozen=True):
    """All that a checkout's history depends on."""

    root: str
    head: str | None
    """None if only git can tell, in which case nothing cached is taken as up to date."""
    edge: tuple[str, ...]

    @classmethod
    def of(cls, checkout: Checkout) -> "Tip":
        return cls(str(checkout.root), checkout.head()[1], tuple(shallow_edge(checkout)))


class Known(Struct):
    """What was read at one tip of the project, and at one of the store's own repository."""

    tip: Tip | None = None
    log: list[Logged] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    moves: Moves = field(default_factory=dict)
    still_named: dict[str, bool] = field(default_factory=dict)
    """Whether the project's files still name each deleted file that was asked about."""
    is_absent: dict[str, bool] = field(default_factory=dict)
    """Whether the code lacks each name that was sought."""
    lost: dict[str, LostName | None] = field(default_factory=dict)
    """By a digest of the name and the line that gives it."""
    notes_tip: Tip | None = None
    notes: NoteHistory = field(default_factory=NoteHistory)

    @property
    def extent(self) -> tuple[object, ...]:
        """Changes whenever something is learned, since at one tip answers are only added."""
        answers: tuple[Sized, ...] = (self.moves, self.still_named, self.is_absent, self.lost)
        return self.tip, self.notes_tip, *map(len, answers)


class Cache:
    """One file: a line with the version and a checksum, then JSON."""

    def __init__(self, store: Path) -> None:
        self._path = project_cache(store)
        self.known = Known()
        with suppress(OSError, msgspec.DecodeError):
            seal, _, payload = read_regular(self._path, _MOST_BYTES)[0].partition(b"\n")
            if seal == _seal(payload):
                self.known = msgspec.json.decode(payload, type=Known)
        self._saved = self.known.extent

    def save(self) -> None:
        """A cache that cannot be written only costs time."""
        if self._saved != self.known.extent:
            self._saved = self.known.extent
            with suppress(OSError, UnicodeError):
                payload = msgspec.json.encode(self.known)
                write_private(self._path, [_seal(payload), b"\n", payload])


def _seal(payload: bytes) -> bytes:
    seal = {"version": VERSION, "memclean": memclean.__version__, "sha256": digest_of(payload)}
    return msgspec.json.encode(seal)
