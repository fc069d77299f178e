"""Gemini CLI: for each project an index beside untyped notes, and one GEMINI.md for all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from memclean.agents.agent import Agent, Place
from memclean.agents.config_file import absolute, folder_from, json_file, table
from memclean.edits.index.entry_style import note_line, style_of
from memclean.edits.links import at_address, href
from memclean.edits.offer import Offer
from memclean.edits.removal import offer_archive
from memclean.model.finding import Finding
from memclean.model.machine import Machine
from memclean.rules.index.broken_link import BROKEN_LINK
from memclean.rules.index.dangling_link import DANGLING_LINK
from memclean.rules.index.fixes.add_to_index import can_be_listed, with_entries
from memclean.rules.index.fixes.retarget_link import offer_retarget
from memclean.rules.index.index_duplicate import INDEX_DUPLICATE
from memclean.rules.index.index_missing import INDEX_MISSING
from memclean.rules.index.orphan import ORPHAN
from memclean.rules.rule import Rule
from memclean.rules.strays.names import leftover
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import entries_of, pointers_of
from memclean.store.links.resolver import resolver_of
from memclean.store.store import Role, Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import named_or_counted

_GLOBAL_FILE = "gemini.md"
_POINTER = lazy_regex(r"(\.gemini/tmp/[\w-]++/memory/)([\w.-]+\.md)")


def _offer_add_to_index(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """Always into MEMORY.md itself: it has no limit, and only what it names is found."""

    def title(ticked: Sequence[Finding]) -> str:
        return f"Add {named_or_counted([f.path for f in ticked], 'note')} to the index"

    def plan(draft: Draft, ticked: Sequence[Finding]) -> None:
        if index := store.index:
            notes = [store.documents[finding.path] for finding in ticked]
            lines = {note.path: _entry_for(store, index, note) for note in notes}
            draft.write(index.path, with_entries(store, index, notes, lines))

    if some := tuple(f for f in findings if can_be_listed(store.documents[f.path])):
        yield Offer("add-to-index", title, some, plan, is_batch=True)


def _entry_for(store: Store, index: Document, note: Document) -> str:
    """In the style of the other entries, and with an absolute path if that is the usual one."""
    line = note_line(style_of(entries_of(index)), index.path, note)
    resolver = resolver_of(store)
    usual = Counter(
        at_address(index, link, "") if resolver.is_by_address(link) else ""
        for link in pointers_of(index)
        if resolver.land(index, link).path
    )
    folder = max(usual, key=usual.__getitem__, default="") or ""
    target = href(index.path, note.path)
    written = f"]({target})" if f"]({target})" in line else target
    return line.replace(written, written.replace(target, folder + target), 1)


class Gemini(Agent, frozen=True):
    name = "Gemini CLI"
    rank = 35
    shapes = (".gemini/tmp/*/memory",)
    essential = frozenset({"memory.md", _GLOBAL_FILE})
    rules: ClassVar[tuple[Rule, ...]] = (
        INDEX_MISSING,
        DANGLING_LINK,
        ORPHAN.variant(ORPHAN.check, offer_retarget, _offer_add_to_index, offer_archive),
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
    def instructions(cls, machine: Machine) -> list[Path]:
        return [_folder(machine) / "GEMINI.md", machine.root / "GEMINI.md"]

    @classmethod
    def has_marks(cls, machine: Machine) -> bool:
        return _is_global(machine) or bool(_named_addresses(machine))

    @classmethod
    def at(cls, machine: Machine) -> Agent:
        if _is_global(machine):
            return _Global()
        if machine.root.match("tmp/*/memory"):
            return cls(addresses=(f"/tmp/{machine.root.parent.name}/memory/",))
        return cls(addresses=_named_addresses(machine))

    def enters(self, folder: str) -> bool:
        """It generates skills/ itself."""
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
        copy = leftover(path)
        return (copy.original or "" if copy else path).lower() == _GLOBAL_FILE


def _folder(machine: Machine) -> Path:
    return (folder_from(machine, "GEMINI_CLI_HOME") or machine.home) / ".gemini"


def _is_global(machine: Machine) -> bool:
    return machine.root.name == ".gemini" or machine.is_root(_folder(machine))


def _registered(machine: Machine) -> dict[str, Path]:
    """The projects, by the name of their folder under tmp/."""
    names = table(json_file(machine, _folder(machine) / "projects.json").get("projects"))
    return {str(name): project for path, name in names.items() if (project := absolute(path))}


def _named_addresses(machine: Machine) -> tuple[str, ...]:
    """Where the index of a copied store says that the notes beside it lie."""
    pointers = machine.ask("MEMORY.md", lambda text: _POINTER.findall(text.replace("\\", "/")))
    return tuple(sorted({folder for folder, name in pointers if machine.stat(name)}))


AGENT = Gemini
