"""Tell notes from indexes, and from files that only lie beside them."""

from memclean.rules.strays import is_stray
from memclean.store.document import Document
from memclean.store.entries import entries_of
from memclean.store.store import Role
from memclean.text.file_names import is_archived, is_daily_log, is_index_name, is_note_file
from memclean.text.lazy_regex import lazy_regex

_NOT_NOTES = frozenset(
    {"readme", "schema", "claude", "claude.local", "agents", "gemini", "skill", "template"}
    | {"changelog", "contributing", "license", "licence", "code_of_conduct"}
)
_NOT_NOTE_FOLDERS = frozenset({"templates", "_templates", "node_modules"})
_COPY_OF_INDEX = lazy_regex(r"memory (?:\d+|\(\d+\)|(?:- )?copy.*)")
_LIST_SHARE = 0.7


def classify(document: Document) -> Role:
    stem, folders = document.stem.lower(), document.folder.lower().split("/")
    if not is_note_file(document.path) or any(part.startswith(".") for part in (*folders, stem)):
        return Role.OTHER
    if is_archived(document.path):
        return Role.ARCHIVED
    if is_stray(document.path) or _COPY_OF_INDEX.fullmatch(stem):
        return Role.OTHER
    if stem == "memory":
        return Role.SUBINDEX if document.folder else Role.INDEX
    if is_daily_log(document.name):
        return Role.LOG
    if _is_not_a_note(document, folders):
        return Role.OTHER
    return Role.SUBINDEX if _is_second_level(document) else Role.NOTE


def _is_not_a_note(document: Document, folders: list[str]) -> bool:
    # A typed schema.md is a note on a schema; SCHEMA.md describes the store.
    if document.stem.lower().lstrip("_") in _NOT_NOTES:
        return not (document.stem.islower() and document.stem[0] != "_" and document.type)
    if _NOT_NOTE_FOLDERS.intersection(folders):
        return True
    # A sub-folder's file with another tool's frontmatter is that tool's.
    is_foreign = document.folder and document.header and document.header.fields
    return bool(is_foreign) and not any(map(document.field, ("name", "description", "type")))


def _is_second_level(document: Document) -> bool:
    is_named = is_index_name(document.name) or document.type in ("index", "moc")
    if not is_named and document.type:
        return False
    if document.name.startswith("MEMORY-") and not document.type:
        return True
    if ".md" not in document.text and "]]" not in document.text:
        return False
    entries = [e for e in entries_of(document) if e.block.kind not in ("heading", "comment")]
    listing = [entry for entry in entries if entry.listed and _stays_inside(entry.listed[0].target)]
    if is_named:
        return bool(listing) and 5 * len(listing) >= len(entries)
    plain = sum(entry.is_plain and entry.block.kind != "text" for entry in listing)
    return bool(plain) and plain >= _LIST_SHARE * (len(entries) - (plain > 1))


def _stays_inside(target: str) -> bool:
    is_file = "." in target.rpartition("/")[2]
    return not target.startswith(("/", "~", "../../")) and (not is_file or target.endswith(".md"))
