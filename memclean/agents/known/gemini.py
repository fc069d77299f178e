"""Gemini CLI: for each project an index beside untyped notes, and one GEMINI.md for all."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from memclean.agents.agent import Agent, Place
from memclean.agents.config_file import (
    absolute,
    file_faults,
    folder_from,
    ignored,
    json_faults,
    json_file,
    table,
    wrong_kind,
)
from memclean.model.machine import Machine
from memclean.rules.index.broken_link import BROKEN_LINK
from memclean.rules.index.dangling_link import DANGLING_LINK
from memclean.rules.index.index_duplicate import INDEX_DUPLICATE
from memclean.rules.index.index_missing import INDEX_MISSING
from memclean.rules.index.orphan import ORPHAN
from memclean.rules.rule import Rule
from memclean.rules.strays.names import leftover
from memclean.store.document import Document
from memclean.store.store import Role, Store
from memclean.text.lazy_regex import lazy_regex

_GLOBAL_FILE = "gemini.md"
_POINTER = lazy_regex(r"(\.gemini/tmp/[\w-]++/memory/)([\w.-]+\.md)")


class Gemini(Agent, frozen=True):
    name = "Gemini CLI"
    rank = 35
    shapes = (".gemini/tmp/*/memory",)
    essential = frozenset({"memory.md", _GLOBAL_FILE})
    rules: ClassVar[tuple[Rule, ...]] = (
        INDEX_MISSING,
        DANGLING_LINK,
        ORPHAN,
        INDEX_DUPLICATE,
        BROKEN_LINK,
    )

    @classmethod
    def stores(cls, machine: Machine) -> Iterator[Place]:
        folder = _folder(machine)
        for root in machine.glob(folder / "tmp", "*/memory"):
            marked = machine.ask(root.parent / ".project_root", str.strip)
            project = absolute(marked) or _registered(machine).get(root.parent.name)
            yield Place(root, project)
        if machine.stat(folder / "GEMINI.md"):
            yield Place(folder, is_shared=True)

    @classmethod
    def projects(cls, machine: Machine) -> list[Path]:
        return list(_registered(machine).values())

    @classmethod
    def bad_settings(cls, machine: Machine) -> Iterator[str]:
        yield from _registry_faults(machine)
        for root in machine.glob(_folder(machine) / "tmp", "*/memory"):
            yield from _mark_faults(machine, root)

    @classmethod
    def instructions(cls, machine: Machine) -> list[Path]:
        return [_folder(machine) / "GEMINI.md", machine.root / "GEMINI.md"]

    @classmethod
    def has_marks(cls, machine: Machine) -> bool:
        return _is_global(machine) or bool(_named_addresses(machine))

    @classmethod
    def at(cls, machine: Machine) -> Agent:
        if _is_global(machine):
            return _Global()
        if _is_projects(machine):
            faults = (*_mark_faults(machine, machine.root), *_registry_faults(machine))
            return cls(addresses=(f"/tmp/{machine.root.parent.name}/memory/",), notices=faults)
        return cls(addresses=_named_addresses(machine))

    def enters(self, folder: str) -> bool:
        """Pass over skills/, which Gemini generates itself."""
        return folder != "skills" and super().enters(folder)

    def classify(self, document: Document) -> Role:
        if document.path.lower() == "memory.md":
            return Role.INDEX
        if document.path.lower() == _GLOBAL_FILE:
            return Role.PAGE
        role = super().classify(document)
        return Role.NOTE if role is Role.PAGE else role

    def loads(self, store: Store) -> list[str]:
        """A GEMINI.md stands in where there is no MEMORY.md yet."""
        older = [d.text for d in store.documents.values() if d.path.lower() == _GLOBAL_FILE]
        return super().loads(store) or older


class _Global(Gemini, frozen=True):
    """The rest of its folder holds credentials and chats, and is neither read nor snapshotted."""

    rules = ()
    withheld = frozenset({"archive"})
    what_loads = "all of GEMINI.md"

    def enters(self, folder: str) -> bool:
        return False

    def reads(self, path: str) -> bool:
        return _is_global_file(path)


def _folder(machine: Machine) -> Path:
    return (folder_from(machine, "GEMINI_CLI_HOME") or machine.home) / ".gemini"


def _is_projects(machine: Machine) -> bool:
    """Whether it lies where a project's store does."""
    usual = _folder(machine) / "tmp" / machine.root.parent.name / "memory"
    return any(map(machine.root.match, Gemini.shapes)) or machine.is_root(usual)


def _is_global(machine: Machine) -> bool:
    if machine.root.name == ".gemini" or machine.is_root(_folder(machine)):
        return True
    # A copy of that folder, or of its one file.
    names = machine.names()
    is_alone = all(map(_is_global_file, names)) and not _is_projects(machine)
    return "GEMINI.md" in names and (is_alone or "oauth_creds.json" in names)


def _is_global_file(path: str) -> bool:
    """Or a leftover copy of it."""
    copy = leftover(path)
    return (copy.original or "" if copy else path).lower() == _GLOBAL_FILE


def _registered(machine: Machine) -> dict[str, Path]:
    """The projects, by the name of their folder under tmp/."""
    names = table(json_file(machine, _folder(machine) / "projects.json").get("projects"))
    return {str(name): project for path, name in names.items() if (project := absolute(path))}


def _registry_faults(machine: Machine) -> Iterator[str]:
    file = _folder(machine) / "projects.json"
    yield from json_faults(machine, file)
    projects = json_file(machine, file).get("projects")
    yield from wrong_kind(file, "projects", projects, dict)
    if not all(map(absolute, table(projects))):
        yield ignored(file, "one of `projects` is not an absolute path")


def _mark_faults(machine: Machine, root: Path) -> Iterator[str]:
    """Of the file beside a store that names its project."""
    file = root.parent / ".project_root"
    yield from file_faults(machine, file)
    if (marked := machine.ask(file, str.strip)) and not absolute(marked):
        yield ignored(file, "its text is not an absolute path")


def _named_addresses(machine: Machine) -> tuple[str, ...]:
    """Where the index of a copied store says that the notes beside it lie."""
    pointers = machine.ask("MEMORY.md", lambda text: _POINTER.findall(text.replace("\\", "/")))
    return tuple(sorted({folder for folder, name in pointers if machine.stat(name)}))


AGENT = Gemini
