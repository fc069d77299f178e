"""Where records lie in a project, which files beside them are temp files, and what they hold."""

import posixpath
import re
from enum import StrEnum

from msgspec import Struct

from memclean.agents.config_file import setting
from memclean.model.machine import Machine
from memclean.model.snapshot import Scope
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex

MANIFEST = ".ai/manifest.yaml"
POLICY = ".ai/repo/policy.yaml"
STATE = ".ai/local/state"
CHECKPOINTS = f"{STATE}/checkpoints"
LEDGER = f"{STATE}/ledger.jsonl"
RENAME_SUFFIX = ".mj-tmp"
SHARED_SESSIONS = ".ai/repo/sessions"
_LOCAL_SESSIONS = f"{STATE}/sessions"
REQUIRED_KEYS = ("schema", "kind", "session_id", "started_at", "closed_at", "outcome")
_SESSION_ID = lazy_regex(r"^session_id:[ \t](.*)", re.MULTILINE)


class Kind(StrEnum):
    PUBLISH_TEMP = "publish temp"
    RENAME_TEMP = "rename temp"
    STAGING = "staging folder"


class Places(Struct, frozen=True):
    sessions: str = SHARED_SESSIONS
    """Where closed sessions are published."""

    @property
    def scope(self) -> Scope:
        return Scope(self._enters, self._reads)

    def kind_of(self, path: str) -> Kind | None:
        """Tell a temp file's kind from its place and name. None for any other file."""
        folder, _, name = path.rpartition("/")
        record_stores = (self.sessions, _LOCAL_SESSIONS, CHECKPOINTS, f"{STATE}/handovers")
        if name.startswith(".tmp.") and folder in record_stores:
            return Kind.PUBLISH_TEMP
        if name.endswith(RENAME_SUFFIX) and self._holds(path):
            return Kind.RENAME_TEMP
        return Kind.STAGING if not folder and name.startswith(".mj-stage.") else None

    def _holds(self, path: str) -> bool:
        return path.startswith((f"{STATE}/", f"{self.sessions}/"))

    def _enters(self, folder: str) -> bool:
        leads_there = any(f"{own}/".startswith(f"{folder}/") for own in (STATE, self.sessions))
        return leads_there or self._holds(folder)

    def _reads(self, path: str) -> bool:
        return self._holds(path) or path in (MANIFEST, POLICY)


def places_of(machine: Machine) -> Places:
    named = setting(machine, MANIFEST, "sections", "sessions")
    folder = posixpath.normpath(posixpath.join(".ai", named)) if isinstance(named, str) else ""
    if folder.startswith(".ai/"):
        return Places(folder)
    return Places(SHARED_SESSIONS if machine.stat(SHARED_SESSIONS) else _LOCAL_SESSIONS)


def session_id(document: Document) -> str:
    """Read the first such line anywhere, as Majordomus does; "" if there is none."""
    line = None if document.decoded.is_binary else _SESSION_ID.search(document.text)
    return line[1].strip().strip("\"'") if line else ""


def records_by_id(store: Store) -> dict[tuple[str, str], list[Document]]:
    """Group the published records by folder and session."""
    records: dict[tuple[str, str], list[Document]] = {}
    for document in store.documents.values():
        if document.is_markdown and not document.name.startswith(".tmp."):
            key = document.folder, document.derived(session_id)
            records.setdefault(key, []).append(document)
    return records
