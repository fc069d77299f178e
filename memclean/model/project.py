"""What the project's files and git history say."""

from collections.abc import Mapping
from datetime import datetime

from msgspec import Struct, field


class Instructions(Struct, frozen=True):
    """A CLAUDE.md, AGENTS.md or rules file that the agent loads, with secrets masked."""

    name: str
    text: str
    path: str = ""
    """From the store's folder, for a finding on the file itself."""
    secrets: tuple[tuple[int, str], ...] = ()
    """The offset and the kind of each that is proved."""
    only_for: str = ""
    """The note whose `promoted_to` names it, if that is why it was read."""

    @property
    def qualified_name(self) -> str:
        """What an advisor calls it if the store has a file of the same name."""
        return f"project:{self.name}"

    @property
    def is_projects_own(self) -> bool:
        return not self.name.startswith(("~", "/")) and ":" not in self.name


STAGED = "staged"
"""The id of the commit that is about to be made."""


class Commit(Struct, frozen=True):
    """One commit of the project."""

    id: str
    when: datetime
    subject: str
    is_bulk: bool = False
    """It brought many notes at once, or a shallow clone starts there: no day of writing."""
    has_secret: bool = False
    """One was masked in its subject."""

    @property
    def name(self) -> str:
        """The commit as a sentence names it: "commit 3f9a1c2"."""
        return "the staged change" if self.id == STAGED else f"commit {self.id[:7]}"


class Merge(Struct, frozen=True):
    """The commit that brought a pull request in."""

    commit: Commit
    is_explicit: bool
    """It says so. Otherwise its subject only ends in the number, which may be an issue's."""


class LostName(Struct, frozen=True):
    """A name that the code once defined, and has nowhere now."""

    path: str
    """The file that defined it."""
    commit: Commit
    """The one that took it out."""


class StalePath(Struct, frozen=True):
    """A cited path that is not in the project any more, and the commits that took it away."""

    commits: tuple[Commit, ...]
    """Oldest first: each rename, then the deletion if there was one."""
    new_path: str | None = None
    """Where it is now, spelled as the note would. None if it is gone."""
    later_names: tuple[str, ...] = ()
    """Each name that it has had since, from the repository's root."""
    is_sure: bool = False
    """The new path is the same file or folder, and not a part of it or one like it."""
    is_unchanged: bool = False
    """The file also has the same text, so its line numbers hold."""
    lost_words: frozenset[str] = frozenset()
    """Words that the file had under the old name, and has no longer. Never shown."""
    is_shortened: bool = False
    """The note leaves out the path's first folders."""
    earlier_text: str | None = None
    """The note, masked, as last committed while the path existed. None if git cannot tell."""


class Copy(Struct, frozen=True):
    """How a note compares with the project's file of the same name, whose text it mostly is."""

    name: str
    """That file, from the project's root."""
    text: str
    """Its text now, with secrets masked."""
    outdated: tuple[int, ...] = ()
    """The note's lines with words that the file once had, and has no longer."""
    own: tuple[int, ...] = ()
    """The note's lines with words that the file is not known ever to have had."""
    lacking: tuple[int, ...] = ()
    """The file's lines with words that the note lacks."""
    is_behind: bool = False
    """Git shows that the file has changed since it had the note's text."""


class Project(Struct, frozen=True):
    """What the project's instructions and history say about a store."""

    root: str
    instructions: tuple[Instructions, ...] = ()
    on_demand: tuple[Instructions, ...] = ()
    """Skills, path-scoped rules and `promoted_to` files that may repeat a note."""
    note_commits: Mapping[str, tuple[Commit, ...]] = field(default_factory=dict)
    """For a store kept in git: the commits that touched each note, oldest first."""
    uncommitted: frozenset[str] = frozenset()
    """Notes that were edited after their last commit."""
    unstaged_links: frozenset[tuple[str, str]] = frozenset()
    """In a commit hook: each staged index, with a file that it links to and git does not have."""
    renamed_notes: Mapping[str, str] = field(default_factory=dict)
    """For a store kept in git: where each note that was renamed is now, by its old path."""
    linked_files: frozenset[str] = frozenset()
    """Link targets that are not in the store, but are files of the project."""
    shared_names: frozenset[str] = frozenset()
    """Names that a file of the store and another file of the project both have."""
    copies: Mapping[str, Copy] = field(default_factory=dict)
    """By the path of the note."""
    linked_notes: frozenset[str] = frozenset()
    """Files of the store that the instructions link to, import or name by path."""
    stale_paths: Mapping[str, Mapping[str, StalePath]] = field(default_factory=dict)
    """By note, then by the path as the note spells it."""
    commits: tuple[Commit, ...] = ()
    """Oldest first, without merges and without those that only changed the store."""
    touches: Mapping[str, tuple[Commit, ...]] = field(default_factory=dict)
    """The commits that changed each cited file, by its path as notes spell it."""
    merges: Mapping[int, Merge] = field(default_factory=dict)
    """By the pull request's number."""
    lost_names: Mapping[tuple[str, str, str], LostName] = field(default_factory=dict)
    """By a file of the store, a name that it gives, and the text of that line."""
    unknown_files: frozenset[str] = frozenset()
    """Markdown files that an index names, and that the project is not known ever to have had."""
    no_history: str | None = None
    """Why git's history could not be read, or not in full. Unchecked paths are not sound."""
