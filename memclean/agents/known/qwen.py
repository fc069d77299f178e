"""Qwen Code: typed notes like Claude Code's, under an index that it rebuilds from them."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from memclean.agents.agent import Agent, Overflow, Place
from memclean.agents.config_file import folder_from
from memclean.edits.links import whole_lines
from memclean.edits.offer import Offer
from memclean.model.finding import Finding
from memclean.model.group import Change
from memclean.model.machine import Machine
from memclean.rules.frontmatter import FRONTMATTER_RULES
from memclean.rules.frontmatter.fixes.inferred_fields import inferred
from memclean.rules.index.broken_link import BROKEN_LINK
from memclean.rules.index.orphan import ORPHAN
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import entries_of
from memclean.store.fields import FieldSchema, readable_header
from memclean.store.links.graph import graph_of
from memclean.store.readable import can_be_mended
from memclean.store.store import Role, Store
from memclean.text.file_names import NOTE_TYPES
from memclean.text.frontmatter.edits import with_fields, without_field
from memclean.text.frontmatter.header import Field, read_header
from memclean.text.wording import counted, named_or_counted

_INDEX = "MEMORY.md"
_MOST_NOTES = 200
_CUT_MARK = "\n> WARNING: MEMORY.md is too large"


def _nested_type(note: Document) -> Field | None:
    """A sound type that stands only under `metadata:`, where Claude Code puts it."""
    header = readable_header(note)
    types = [field for field in header.fields if field.key == "type"] if header else []
    is_nested = [field.parent for field in types] == ["metadata"]
    return types[0] if is_nested and note.type in NOTE_TYPES else None


def _unlisted(store: Store) -> Iterator[Finding[None]]:
    for note in store.notes:
        if field := _nested_type(note):
            message = "Qwen Code leaves it out of the index: it reads no type under metadata."
            yield ORPHAN.finding(note.path, message, line=note.line_at(field.start))


def _offer_lift_type(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    def title(ticked: Sequence[Finding]) -> str:
        return f"Move the type of {named_or_counted([f.path for f in ticked], 'note')} to the top"

    def plan(draft: Draft, ticked: Sequence[Finding]) -> None:
        for note in (store.documents[finding.path] for finding in ticked):
            draft.write(note.path, _with_type_lifted(note))

    if some := tuple(f for f in findings if can_be_mended(store.documents[f.path])):
        yield Offer("fix-frontmatter", title, some, plan, is_batch=True)


def _with_type_lifted(note: Document) -> str:
    nested = _nested_type(note)
    source = without_field(note.source, nested) if nested else note.source
    header = read_header(source)
    fields = header.fields if header else ()
    if not any(field.parent == "metadata" for field in fields):
        emptied = (f for f in fields if f.key == "metadata" and f.value in ("", "{}"))
        source = next((without_field(source, field) for field in emptied), source)
    return with_fields(source, {"type": note.type})


class Qwen(Agent, frozen=True):
    name = "Qwen Code"
    rank = 30
    shapes = (".qwen/projects/*/memory", ".qwen/memories", ".qwen/memory", ".qwen/team-memory")
    lasting_folder = "pinned/"
    what_loads = f"MEMORY.md, which it builds from up to {_MOST_NOTES} notes"
    rules = (ORPHAN.variant(_unlisted, _offer_lift_type), BROKEN_LINK, *FRONTMATTER_RULES)

    @classmethod
    def stores(cls, machine: Machine) -> Iterator[Place]:
        moved = (folder_from(machine, v) for v in ("QWEN_CODE_MEMORY_BASE_DIR", "QWEN_RUNTIME_DIR"))
        base = next(filter(None, moved), _folder(machine))
        for root in machine.glob(base / "projects", "*/memory"):
            yield Place(root, slug=root.parent.name)
        yield Place(base / "memories", is_shared=True)

    @classmethod
    def in_project(cls, machine: Machine) -> list[Path]:
        return [machine.root / ".qwen/memory", machine.root / ".qwen/team-memory"]

    @classmethod
    def instructions(cls, machine: Machine) -> list[Path]:
        folders = (_folder(machine), machine.root)
        return [folder / name for folder in folders for name in ("QWEN.md", "AGENTS.md")]

    def classify(self, document: Document) -> Role:
        """The index only repeats the notes, so no rule reads it for meaning."""
        role = super().classify(document)
        if document.name == _INDEX and role is Role.PAGE:
            return Role.LOG
        is_typed_log = role is Role.LOG and document.type in NOTE_TYPES
        return Role.NOTE if role is Role.PAGE or is_typed_log else role

    def schema_of(self, store: Store, document: Document) -> FieldSchema | None:
        if store.role(document) is not Role.NOTE:
            return None
        return FieldSchema(
            required=("name", "description", "type"),
            infer=partial(inferred, store),
            allowed={"type": NOTE_TYPES},
            correctable=("type",),
            texts=("name", "description"),
        )

    def overflows(self, store: Store) -> Iterator[Overflow]:
        index = store.documents.get(_INDEX)
        if index and (len(index.lines) >= _MOST_NOTES or _CUT_MARK in index.text):
            # Qwen cuts a long line, at times in the middle of its link.
            typed = (n for n in store.notes if n.type in NOTE_TYPES and not _nested_type(n))
            lost = tuple(n.path for n in typed if f"]({n.path[:40]}" not in index.text)
            if lost:
                notes = counted(len(lost), "note is", "notes are")
                yield Overflow(_INDEX, f"The index is full: {notes} left out.", related=lost)

    def finish(self, draft: Draft, mechanism: str, title: str) -> None:
        """A note that goes takes its line along, or the agent would read it until the rebuild."""
        store = draft.store
        gone = {change.path for change in draft.changes if change.after is None}
        if gone and (index := store.documents.get(_INDEX)) and _INDEX not in gone:
            leading = (entry for entry in entries_of(index) if entry.is_plain)
            spent = [e for e in leading if graph_of(store).resolve(index, e.pointers[0]) in gone]
            if spent and draft.document(_INDEX) is index:
                draft.splice(_INDEX, [whole_lines(index, entry) for entry in spent])

    def objections(self, store: Store, mechanism: str, changes: Sequence[Change]) -> Iterator[str]:
        index = store.documents.get(_INDEX)
        is_alone = [change.path for change in changes] == [_INDEX]
        if index and is_alone and mechanism != "re-encode":
            needs_a_person = index.secrets or "\n=======\n" in index.text
            if not (needs_a_person and mechanism == "edit"):
                yield f"Qwen Code rebuilds {_INDEX} from the notes, so change the note instead"


def _folder(machine: Machine) -> Path:
    return folder_from(machine, "QWEN_HOME") or machine.home / ".qwen"


AGENT = Qwen
