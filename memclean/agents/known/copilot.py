"""The memory tool of Copilot in VS Code: a folder for the user, and one for each workspace."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from memclean.agents.agent import Agent, Overflow, Place
from memclean.agents.config_file import absolute, json_faults, json_file, wrong_kind
from memclean.model.machine import Machine
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import counted

_MEMORIES = "[Gg]it[Hh]ub.copilot-chat/memory-tool/memories"
_LOCAL_FOLDER = lazy_regex(r"file://(?:/(?=[A-Za-z]:)|(?=/))(.+)")
_USER_LINES = 200


class Copilot(Agent, frozen=True):
    name = "VS Code Copilot"
    rank = 40
    shapes = (f"globalStorage/{_MEMORIES}", f"{_MEMORIES}/repo")

    is_users: bool = False

    @classmethod
    def stores(cls, machine: Machine) -> Iterator[Place]:
        """A conversation's own folder lies beside `repo`. No later one loads it."""
        for user in _user_folders(machine):
            for root in machine.glob(user / "globalStorage", _MEMORIES):
                yield Place(root, is_shared=True)
            for root in machine.glob(user / "workspaceStorage", f"*/{_MEMORIES}/repo"):
                yield Place(root, _project(machine, root.parents[3]))

    @classmethod
    def projects(cls, machine: Machine) -> Iterator[Path]:
        for user in _user_folders(machine):
            workspaces = machine.glob(user / "workspaceStorage", "*")
            yield from filter(None, (_project(machine, folder) for folder in workspaces))

    @classmethod
    def bad_settings(cls, machine: Machine) -> Iterator[str]:
        for place in cls.stores(machine):
            yield from _workspace_faults(machine, place.root)

    @classmethod
    def instructions(cls, machine: Machine) -> list[Path]:
        return [machine.root / ".github/copilot-instructions.md", machine.root / "AGENTS.md"]

    @classmethod
    def at(cls, machine: Machine) -> Agent:
        faults = tuple(_workspace_faults(machine, machine.root))
        return cls(is_users=machine.root.name != "repo", notices=faults)

    @property
    def what_loads(self) -> str:
        return (
            f"the first {_USER_LINES} lines of all files" if self.is_users else "the files' names"
        )

    def loads(self, store: Store) -> list[str]:
        if not self.is_users:
            return [document.name for document in _listed(store)]
        return [text for _, _, text in _lines(store)[:_USER_LINES]]

    def overflows(self, store: Store) -> Iterator[Overflow]:
        lines = _lines(store) if self.is_users else []
        if lost := [(path, at) for path, at, text in lines[_USER_LINES:] if at and text.strip()]:
            path, first = lost[0]
            yield Overflow(
                path,
                f"{self.name} loads {_USER_LINES} lines of all files, in name order: "
                f"{counted(len(lost), 'line never loads', 'lines never load')}, from here on.",
                first,
                tuple(dict.fromkeys(other for other, _ in lost if other != path)),
            )


def _user_folders(machine: Machine) -> list[Path]:
    desktops = (machine.settings_folder / name for name in ("Code", "Code - Insiders"))
    servers = (machine.home / f".vscode-server{end}/data" for end in ("", "-insiders"))
    return [folder / "User" for folder in (*desktops, *servers)]


def _project(machine: Machine, workspace: Path) -> Path | None:
    """A workspace's folder. None for a remote one, and for a workspace of several."""
    address = json_file(machine, workspace / "workspace.json").get("folder")
    local = _LOCAL_FOLDER.fullmatch(unquote(str(address)))
    return absolute(local[1]) if local else None


def _workspace_faults(machine: Machine, root: Path) -> Iterator[str]:
    """Why the file that names this store's project cannot be used."""
    if root.match(f"*/{_MEMORIES}/repo"):
        path = root.parents[3] / "workspace.json"
        yield from json_faults(machine, path)
        yield from wrong_kind(path, "folder", json_file(machine, path).get("folder"), str)


def _listed(store: Store) -> list[Document]:
    return [d for d in store.documents.values() if not d.folder and not d.name.startswith(".")]


def _lines(store: Store) -> list[tuple[str, int, str]]:
    """Path, number and text of each line as Copilot joins them. A file's title is its line 0."""
    return [
        (document.path, number, text)
        for document in _listed(store)
        for number, text in enumerate([f"## {document.name}", *document.text.split("\n")])
    ]


AGENT = Copilot
