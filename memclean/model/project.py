"""What the project's files and git history say."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True)
class Instructions:
    """A CLAUDE.md, AGENTS.md or rules file that the agent loads, with secrets masked."""

    name: str
    text: str


@dataclass(frozen=True)
class Commit:
    id: str
    when: datetime
    subject: str


@dataclass(frozen=True)
class Project:
    root: str
    instructions: tuple[Instructions, ...] = ()
    note_commits: Mapping[str, tuple[Commit, ...]] = field(default_factory=dict)
    """For a store kept in git: the commits that touched each note, oldest first."""
