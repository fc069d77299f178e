"""Serena's memories: plain files that link to each other as `mem:NAME`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from memclean.agents.agent import Agent, Place, agent_in
from memclean.agents.config_file import absolute, folder_from, setting, yaml_faults
from memclean.edits.offer import Offer
from memclean.model.finding import Clue, Finding, Severity
from memclean.model.group import Change
from memclean.model.machine import Machine
from memclean.model.snapshot import StoreFile, folders_above
from memclean.rules.index.broken_link import BROKEN_LINK
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.links.guesses import renamed_to, spelt_otherwise
from memclean.store.store import Role, Store
from memclean.text.file_names import is_archived, is_markdown
from memclean.text.lazy_regex import lazy_regex
from memclean.text.splice import Splice
from memclean.text.wording import clipped, counted

_FOLDER = ".serena/memories"
_PROJECT_CONFIGS = ("project.yml", "project.local.yml")
_READ_ONLY, _IGNORED = "read_only_memory_patterns", "ignored_memory_patterns"
_GLOBAL = "global/"
_CONVENTIONS = "memory_maintenance.md"
# After a colon or a dot it is part of something else, such as jdbc:h2:mem:test.
_LINK = lazy_regex(
    r"(?<=`)mem:([^`\n]{1,300}+)(?=`)"
    r"|(?<![A-Za-z0-9/.-])(?<![A-Za-z0-9][:_])mem:([\w/-]++(?:\.[\w/-]++)*+)"
)
_SURE_NAME = lazy_regex(r"[A-Za-z0-9_/-]*[A-Za-z0-9]")
_AMOUNT = lazy_regex(r"[\d.]+[A-Za-z]{0,3}")
_SAMPLE = 20


class _Link(NamedTuple):
    start: int
    """Of the name."""
    names: tuple[str, ...]
    """Its readings, longest first. The last is Serena's own."""


class _Mend(NamedTuple):
    splice: Splice
    path: str
    """The memory that the link was meant for."""


def _links(document: Document) -> list[_Link]:
    links = []
    for found in _LINK.finditer(document.text):
        written = (found[1] or found[2]).removesuffix(".md")
        sure = _SURE_NAME.match(written)
        links.append(_Link(found.start() + len("mem:"), (written, sure[0]) if sure else (written,)))
    return links


def _dead_links(store: Store) -> Iterator[Finding[_Mend | None]]:
    serena = _serena_of(store)
    for page in store.memories:
        for link in page.derived(_links):
            if serena.is_dead(store, link):
                yield _finding(store, serena, page, link)


def _finding(store: Store, serena: "Serena", page: Document, link: _Link) -> Finding[_Mend | None]:
    name = link.names[-1]
    path = serena.path_of(name)
    if renamed := renamed_to(store, path):
        meant, why = [renamed], "is its new name, as git shows"
    else:
        meant, why = spelt_otherwise(store, page, path), "has the same name"
    message, line = f"mem:{clipped(name, 120)} is not there", page.line_at(link.start)
    if len(meant) != 1 or meant == [page.path] or serena.hides(meant[0]):
        return _DEAD_LINK.finding(page.path, f"{message}.", line=line, key=name).carrying(None)
    heir, clue = serena.name_of(meant[0]), Clue(f"{meant[0]} {why}.", path=meant[0])
    return _DEAD_LINK.finding(
        page.path, f"{message}; it may be mem:{heir}.", line=line, key=name, evidence=(clue,)
    ).carrying(_Mend(Splice(link.start, link.start + len(name), heir), meant[0]))


def _offer_retarget(store: Store, findings: Sequence[Finding[_Mend | None]]) -> Iterator[Offer]:
    by_memory: dict[str, list[Finding[_Mend | None]]] = {}
    for finding in findings:
        if finding.data and not _serena_of(store).freezes(finding.path):
            by_memory.setdefault(finding.data.path, []).append(finding)
    for path, some in by_memory.items():
        links = "the link" if len(some) == 1 else counted(len(some), "link")
        yield Offer("retarget-link", f"Point {links} to {path}", tuple(some), partial(_mend, path))


def _mend(path: str, draft: Draft, ticked: Sequence[Finding[_Mend | None]]) -> None:
    for page in dict.fromkeys(finding.path for finding in ticked):
        draft.splice(page, [f.data.splice for f in ticked if f.data and f.path == page])
    draft.rely_on(path)
    draft.remarks += [clue.text for clue in ticked[0].evidence]


_DEAD_LINK = BROKEN_LINK.variant(_dead_links, _offer_retarget, severity=Severity.WARNING)


class Serena(Agent, frozen=True):
    name = "Serena"
    rank = 10
    shapes = (_FOLDER, f"{_FOLDER}/global")
    essential = frozenset({_CONVENTIONS})
    what_loads = "the memories' names"
    rules = (_DEAD_LINK,)

    frozen: tuple[re.Pattern[str], ...] = ()
    hidden: tuple[re.Pattern[str], ...] = ()
    prefix: str = ""
    """What comes before a file's path in its memory's name."""
    global_names: frozenset[str] | None = None
    """None if there are no global memories here, as on a colleague's machine or in CI."""

    @classmethod
    def stores(cls, machine: Machine) -> Iterator[Place]:
        if template := setting(machine, _config(machine), "project_serena_folder_location"):
            for project in cls.projects(machine):
                folder = str(template).replace("$projectDir", str(project))
                moved = absolute(folder.replace("$projectFolderName", project.name))
                # The usual place is found in the project, with a check for links.
                if moved and moved != project / ".serena":
                    yield Place(moved / "memories", project)
        yield Place(_global_folder(machine), is_shared=True)

    @classmethod
    def in_project(cls, machine: Machine) -> list[Path]:
        # In the home folder, that path only holds the global store.
        return [] if machine.root == machine.home else [machine.root / _FOLDER]

    @classmethod
    def projects(cls, machine: Machine) -> list[Path]:
        listed = setting(machine, _config(machine), "projects")
        return list(filter(None, map(absolute, listed if isinstance(listed, list) else ())))

    @classmethod
    def bad_settings(cls, machine: Machine) -> Iterator[str]:
        sections = {"projects": list, "project_serena_folder_location": str}
        return yaml_faults(machine, _config(machine), sections)

    @classmethod
    def instructions(cls, machine: Machine) -> None:
        """Name no instructions: Serena is a tool of another agent, which has its own."""

    @classmethod
    def has_marks(cls, machine: Machine) -> bool:
        pages = list(filter(is_markdown, machine.names()))
        if "MEMORY.md" in pages:
            return False
        linking = (machine.ask(page, lambda text: "`mem:" in text) for page in pages[:_SAMPLE])
        return _CONVENTIONS in pages or any(linking)

    @classmethod
    def at(cls, machine: Machine) -> Agent:
        configs = [_config(machine), *(machine.root.parent / name for name in _PROJECT_CONFIGS)]
        shared = _global_folder(machine)
        is_global = machine.is_root(shared) or machine.root.match(f"{_FOLDER}/global")
        paths = (path.relative_to(shared).as_posix() for path in machine.glob(shared, "**/*.md"))
        lists = {_READ_ONLY: list, _IGNORED: list}
        return cls(
            notices=tuple(fault for file in configs for fault in yaml_faults(machine, file, lists)),
            frozen=tuple(_patterns(machine, configs, _READ_ONLY)),
            hidden=tuple(_patterns(machine, configs, _IGNORED)),
            prefix=_GLOBAL if is_global else "",
            global_names=frozenset(_GLOBAL + path.removesuffix(".md") for path in paths) or None,
        )

    def classify(self, document: Document) -> Role:
        role = super().classify(document)
        is_aside = document.path in self.essential or self.hides(document.path)
        return Role.OTHER if is_aside and role is not Role.ARCHIVED else role

    def loads(self, store: Store) -> list[str]:
        paths = (document.path for document in store.documents.values() if document.is_markdown)
        return [self.name_of(path) for path in paths if not self.hides(path)]

    def finish(self, draft: Draft, mechanism: str, title: str) -> None:
        """The links to a memory follow to the one that supersedes it."""
        heirs = {self.name_of(old): self.name_of(new) for old, new in draft.successors.items()}
        pages = (page.path for page in draft.store.memories if heirs and draft.exists(page.path))
        for page in map(draft.document, pages):
            links = ((k, self._named(draft.store, k)) for k in page.derived(_links))
            if splices := [
                Splice(link.start, link.start + len(name), heirs[name])
                for link, name in links
                if name and name in heirs
            ]:
                draft.splice(page.path, splices)

    def objections(self, store: Store, mechanism: str, changes: Sequence[Change]) -> Iterator[str]:
        for change in changes:
            if change.before is None or not change.path.endswith(".md"):
                continue
            if self.freezes(change.path):
                yield f"Serena's configuration makes {change.path} read-only"
            elif change.after is None and (page := self._linking_page(store, change, changes)):
                yield f"{page} links to mem:{self.name_of(change.path)}; edit that link first"

    def hides(self, path: str) -> bool:
        return any(pattern.fullmatch(self.name_of(path)) for pattern in self.hidden)

    def freezes(self, path: str) -> bool:
        return any(pattern.fullmatch(self.name_of(path)) for pattern in self.frozen)

    def name_of(self, path: str) -> str:
        return self.prefix + path.removesuffix(".md")

    def path_of(self, name: str) -> str:
        return name.removeprefix(self.prefix) + ".md"

    def is_dead(self, store: Store, link: _Link) -> bool:
        """Whether it surely names no memory. A topic, a pattern or an amount is no link."""
        name = link.names[-1]
        path = self.path_of(name)
        if self._named(store, link) or not _SURE_NAME.fullmatch(name) or _AMOUNT.fullmatch(name):
            return False
        if not self.prefix and name.startswith(_GLOBAL):
            return self.global_names is not None and self.global_names.isdisjoint(link.names)
        is_topic = path[:-3] in store.derived(_topics) or link.names[0].startswith(f"{name}/")
        is_pattern = link.names[0].removeprefix(name).lstrip("_-")[:1] in ("*", "<", "{")
        is_unknown = store.snapshot.is_unread(path) or not name.startswith(self.prefix)
        return not (is_topic or is_pattern or is_unknown)

    def _named(self, store: Store, link: _Link) -> str | None:
        """The name of this store's memory that the link leads to."""
        own = (name for name in link.names if name.startswith(self.prefix))
        return next((name for name in own if self.path_of(name) in store.documents), None)

    def _linking_page(self, store: Store, gone: Change, changes: Sequence[Change]) -> str | None:
        rewritten = {c.path: Document(c.path, StoreFile(c.after or b"")) for c in changes}
        pages = {page.path: page for page in store.memories} | rewritten
        name = self.name_of(gone.path)
        for path, page in pages.items():
            links = () if is_archived(path) else page.derived(_links)
            if any(self._named(store, link) == name for link in links):
                return path
        return None


def _serena_of(store: Store) -> Serena:
    agent = agent_in(store)
    return agent if isinstance(agent, Serena) else Serena()


def _topics(store: Store) -> set[str]:
    return {folder for path in store.documents for folder in folders_above(path)}


def _home(machine: Machine) -> Path:
    return folder_from(machine, "SERENA_HOME") or machine.home / ".serena"


def _config(machine: Machine) -> Path:
    return _home(machine) / "serena_config.yml"


def _global_folder(machine: Machine) -> Path:
    return _home(machine) / "memories/global"


def _patterns(machine: Machine, configs: list[Path], key: str) -> Iterator[re.Pattern[str]]:
    for config in configs:
        listed = setting(machine, config, key)
        for pattern in listed if isinstance(listed, list) else ():
            with suppress(re.error, TypeError):
                yield re.compile(pattern)


AGENT = Serena
