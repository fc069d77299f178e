"""Tell a folder of memory from a project or a home folder that merely has Markdown in it."""

from typing import NamedTuple

from memclean.agents.agent import BOILERPLATE, Agent
from memclean.agents.catalogue import agent_of
from memclean.agents.known import cline
from memclean.model.machine import Machine
from memclean.rules.strays import is_stray
from memclean.rules.strays.names import leftover
from memclean.text.file_names import ARCHIVED_SUFFIX, is_markdown, is_note_file
from memclean.text.lazy_regex import lazy_regex

_BUILD_FILE = lazy_regex(
    r"package\.json|deno\.json|composer\.json|(?:pyproject|Cargo|Project)\.toml|setup\.py|go\.mod"
    r"|requirements\.txt|CMakeLists\.txt|pom\.xml|build\.gradle(?:\.kts)?|(?:Gem|Make|Docker)file"
    r"|mix\.exs|pubspec\.yaml|Package\.swift|flake\.nix"
)
_SOURCE_SUFFIX = lazy_regex(
    r"py|ipynb|m?js|jsx|tsx?|vue|html|go|rs|java|kt|scala|c|h|cc|cpp|cs|sln|swift|dart|rb|php|lua"
    r"|exs?|jl|hs|zig|[Rr]|sh|tf"
)
_PROJECT_FOLDERS = frozenset({"src", "lib", "app", ".serena", ".ai", cline.FOLDER})
_MOST_FOLDERS = 40
_FEW_PAGES = 3


class _Survey(NamedTuple):
    pages: int
    is_project: bool


class _ProjectMemory(Agent, frozen=True):
    """A MEMORY.md at a project's root. The rest of the project is no part of the store."""

    essential = frozenset({"memory.md"})
    withheld = frozenset({"archive", "merge"})

    def enters(self, folder: str) -> bool:
        return folder.partition("/")[0] == "memory" and super().enters(folder)

    def reads(self, path: str) -> bool:
        named = leftover(path)
        page = (named.original or "" if named else path).lower()
        return page == "memory.md" or (page.startswith("memory/") and page.endswith(".md"))


class _ProjectMarkdown(Agent, frozen=True):
    """A project that the person has declared a store: its Markdown, and none of its code."""

    def reads(self, path: str) -> bool:
        is_copy = is_stray(path.removesuffix(ARCHIVED_SUFFIX)) and ".md" in path.lower()
        return is_note_file(path) or is_copy


def recognises(machine: Machine) -> bool:
    if machine.home.is_relative_to(machine.root) or _is_record_store(machine):
        return False
    names = machine.names()
    if agent_of(machine) or _has_memory_file(names):
        return True
    pages, is_project = _survey(machine, names)
    return pages > 0 and not is_project


def agent_for(machine: Machine) -> Agent:
    if agent := agent_of(machine):
        return agent.at(machine)
    names = machine.names()
    if not _survey(machine, names).is_project:
        return Agent()
    if _has_memory_file(names):
        return _ProjectMemory()
    return _ProjectMarkdown()


def _has_memory_file(names: list[str]) -> bool:
    return "memory.md" in map(str.lower, names)


def _is_record_store(machine: Machine) -> bool:
    """Session records are the `records` layout's, whose store is the project's root."""
    path = f"{machine.root.as_posix()}/"
    if path.endswith(("/.ai/", "/.ai/repo/", "/.ai/local/")):
        return any(map(machine.stat, ("repo/sessions", "local/state", "sessions", "state")))
    return "/.ai/repo/sessions/" in path or "/.ai/local/state/" in path


def _survey(machine: Machine, names: list[str]) -> _Survey:
    """Looks at the top two levels only."""
    folders = [name for name in names if "." not in name][:_MOST_FOLDERS]
    below = [machine.names(folder) for folder in folders]
    own = [listing for listing in below if not _is_checkout(listing)]
    top_pages = _pages(names)
    pages = top_pages + sum(map(_pages, own))
    sources = sum(map(_sources, [names, *below]))
    has_project_folders = not _PROJECT_FOLDERS.isdisjoint(names)
    if _is_checkout(names) or len(own) < len(below):
        # Notes can be kept in git too, with a script or a linter's package.json beside them.
        has_build_file = any(map(_BUILD_FILE.fullmatch, names))
        is_built = has_build_file and (sources > 0 or top_pages < _FEW_PAGES)
        is_mostly_code = sources > 0 and sources >= top_pages
        return _Survey(pages, is_built or is_mostly_code or has_project_folders)
    return _Survey(pages, sources > pages or (has_project_folders and not top_pages))


def _is_checkout(names: list[str]) -> bool:
    return ".git" in names or any(map(_BUILD_FILE.fullmatch, names))


def _pages(names: list[str]) -> int:
    return sum(is_markdown(name) and not BOILERPLATE.fullmatch(name) for name in names)


def _sources(names: list[str]) -> int:
    suffixes = (name.rpartition(".")[2] for name in names if "." in name)
    return sum(bool(_SOURCE_SUFFIX.fullmatch(suffix)) for suffix in suffixes)
