"""What options, the config file and earlier decisions ask of an audit."""

from collections.abc import Callable, Mapping
from datetime import date
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Generic, TypeVar, cast

from msgspec import Struct, field

from memclean.model.finding import Severity

T = TypeVar("T", covariant=True)


class Keep(Struct, frozen=True):
    """A person's decision to leave a finding, or a note, as it is."""

    id: str
    rule: str
    path: str
    basis: str
    """Digest of the text behind it. The decision lapses when that text changes."""
    decided: date
    reason: str = ""
    until: date | None = None
    """The day on which to ask again."""
    wrong: bool = False
    """The finding is a false alarm: the only way to set a critical aside."""


class Settings(Struct, frozen=True):
    """The limits, severities and decisions that an audit obeys."""

    index_lines: int = 200
    index_size: int = 25_000
    """In UTF-16 code units, as Claude Code counts."""
    severities: Mapping[str, Severity | None] = field(default_factory=dict)
    """By rule name; None turns the rule off."""
    ignore: tuple[str, ...] = ()
    """Globs of store paths on which nothing but a credential is reported."""
    pins: frozenset[str] = frozenset()
    """Notes whose entries fold-index leaves in the index."""
    keeps: Mapping[str, Keep] = field(default_factory=dict)
    topics: Mapping[str, str] = field(default_factory=dict)
    """The topic that each note and entry was in at the last repair, or "", by a digest of it.

    The name of a topic that was settled starts with "-".
    """
    fail_on: Severity = Severity.CRITICAL
    options: Mapping[str, object] = field(default_factory=dict)
    """By name, the value of each `Option` that was given."""
    advisor: str | None = None
    """A preset's name or a command line, from the person's own config alone."""
    config_files: tuple[Path, ...] = ()
    """Those that were read, in order: a later one wins."""
    unheeded: str | None = None
    """A sentence, if a project's file named an advisor, or tried to silence secrets."""

    def ignores(self, path: str) -> bool:
        return any(fnmatchcase(path, glob + "*" * glob.endswith("/")) for glob in self.ignore)


class Option(Struct, Generic[T], frozen=True):
    """A command-line option that a layout declares for its own rules and repairs."""

    name: str
    """Without the dashes that it starts with."""
    help: str
    parse: Callable[[str], T] | None = None
    """Reads its value, or raises `ValueError`. Without one, the option is a flag."""
    example: str = ""
    title: str = ""
    question: str = ""
    """With a title and a question, the app can ask for the value."""
    rule: str = ""
    """The rule whose repairs can wait for it."""

    def value(self, settings: Settings) -> T | None:
        """Return what the person gave: True for a flag, and None if they left it out."""
        return cast("T | None", settings.options.get(self.name))
