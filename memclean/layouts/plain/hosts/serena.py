"""Serena's memories: plain files that link to each other as `mem:NAME`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from memclean.layouts.config_file import folder_from, setting
from memclean.layouts.plain.host import Host
from memclean.model.group import Change
from memclean.model.machine import Machine
from memclean.store.document import Document
from memclean.store.store import Role, Store
from memclean.text.encoding import decode
from memclean.text.file_names import is_archived
from memclean.text.lazy_regex import lazy_regex

FOLDER = ".serena/memories"
_LINK = lazy_regex(r"`mem:([^`\n]++)`")


class Serena(Host, frozen=True):
    name = "Serena"
    essential = frozenset({"memory_maintenance.md"})

    frozen: tuple[re.Pattern[str], ...] = ()
    hidden: tuple[re.Pattern[str], ...] = ()
    prefix: str = ""
    """What comes before a file's path in its memory's name."""

    def classify(self, document: Document) -> Role:
        role = super().classify(document)
        is_aside = document.path in self.essential or self.hides(document.path)
        return Role.OTHER if is_aside and role is not Role.ARCHIVED else role

    def loads(self, store: Store) -> list[str]:
        """Only the names of the memories."""
        paths = (document.path for document in store.documents.values() if document.is_markdown)
        return [self._name_of(path) for path in paths if not self.hides(path)]

    def objections(self, store: Store, mechanism: str, changes: Sequence[Change]) -> Iterator[str]:
        for change in changes:
            if change.before is None or not change.path.endswith(".md"):
                continue
            if self._matches(self.frozen, change.path):
                yield f"Serena's configuration makes {change.path} read-only"
            elif change.after is None and (page := self._linking_page(store, change, changes)):
                yield f"{page} links to mem:{self._name_of(change.path)}; edit that link first"

    def hides(self, path: str) -> bool:
        return self._matches(self.hidden, path)

    def _name_of(self, path: str) -> str:
        return self.prefix + path.removesuffix(".md")

    def _matches(self, patterns: Sequence[re.Pattern[str]], path: str) -> bool:
        return any(pattern.fullmatch(self._name_of(path)) for pattern in patterns)

    def _linking_page(self, store: Store, gone: Change, changes: Sequence[Change]) -> str | None:
        name = self._name_of(gone.path)
        rewritten = {change.path: decode(change.after or b"").text for change in changes}
        pages = [*store.derived(_pages_by_link).get(name, ()), *rewritten]
        still = (p for p in pages if p not in rewritten or name in _links_in(rewritten[p]))
        return next((page for page in still if not is_archived(page)), None)


def detect(machine: Machine) -> Host | None:
    home = folder_from(machine, "SERENA_HOME") or machine.home / ".serena"
    is_global = machine.root == home / "memories/global"
    if not is_global and not machine.root.match(FOLDER):
        return None
    configs = [home / "serena_config.yml", Path("../project.yml"), Path("../project.local.yml")]
    return Serena(
        frozen=tuple(_patterns(machine, configs, "read_only_memory_patterns")),
        hidden=tuple(_patterns(machine, configs, "ignored_memory_patterns")),
        prefix="global/" if is_global else "",
    )


def _patterns(machine: Machine, configs: list[Path], key: str) -> Iterator[re.Pattern[str]]:
    for config in configs:
        listed = setting(machine, config, key)
        for pattern in listed if isinstance(listed, list) else ():
            with suppress(re.error, TypeError):
                yield re.compile(pattern)


def _links_in(text: str) -> set[str]:
    return {name.removesuffix(".md") for name in _LINK.findall(text)}


def _pages_by_link(store: Store) -> dict[str, list[str]]:
    pages: dict[str, list[str]] = {}
    for page in store.memories:
        for name in _links_in(page.text):
            pages.setdefault(name, []).append(page.path)
    return pages
