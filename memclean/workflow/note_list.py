"""List a store's files by what is known of them: to filter, to sort, and to act on many."""

from collections.abc import Callable, Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from memclean.edits.offer import Offer
from memclean.edits.removal import archive_all
from memclean.model.errors import Refused
from memclean.store.age import age_of
from memclean.store.document import Document
from memclean.store.status import is_finished, retirement_of
from memclean.store.store import MEMORY_ROLES, Role, Store
from memclean.text.file_names import is_note_file
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import named_or_counted
from memclean.workflow.preview import Proposal
from memclean.workflow.proposals import requested

_ROLE_TYPES = {Role.INDEX: "index", Role.SUBINDEX: "index", Role.LOG: "log"}
_UNITS = {"": 1, "d": 1, "w": 7, "m": 30, "y": 365, "k": 1_000}
_BOUND = lazy_regex(r"older:\d{1,6}[dwmy]?|over:\d{1,9}k?")
_USUAL_FILTERS = {
    "is:finished": "Finished work",
    "is:retired": "Retired by their owner",
    "is:unread": "Never read, by the transcripts",
    "older:30d": "Unchanged for 30 days",
    "older:90d": "Unchanged for 90 days",
    "older:1y": "Unchanged for a year",
    "over:4k": "Over 4,000 characters",
    "is:archived": "Archived",
}


class Listed(NamedTuple):
    note: Document
    role: Role
    type: str
    days: int | None
    """Since it last changed."""
    states: tuple[str, ...]
    """Those of archived, retired, finished and unread that hold, in this order."""

    @property
    def is_live(self) -> bool:
        """A note or a log that can be archived."""
        return self.role in (*MEMORY_ROLES, Role.LOG)


class Sort(StrEnum):
    NAME = "name"
    AGE = "age"
    SIZE = "size"
    TYPE = "type"
    STATE = "state"


_SORT_KEYS: dict[Sort, Callable[[Listed], int | str | list[bool]]] = {
    Sort.NAME: lambda file: [file.role is not Role.INDEX],
    Sort.AGE: lambda file: -(file.days or 0),
    Sort.SIZE: lambda file: -len(file.note.text),
    Sort.TYPE: lambda file: file.type or "~",
    Sort.STATE: lambda file: [s not in file.states for s in ("retired", "finished", "unread")],
}


class Filter(NamedTuple):
    term: str
    label: str
    files: int


def list_files(store: Store, query: str = "", sort: Sort = Sort.NAME) -> list[Listed]:
    """Return the files that meet every term of the query, archived ones last."""
    terms = query.casefold().split()
    files = [file for file in store.derived(_files) if all(_meets(file, term) for term in terms)]
    return sorted(files, key=lambda file: (file.role is Role.ARCHIVED, _SORT_KEYS[sort](file)))


def filters_for(files: Sequence[Listed]) -> list[Filter]:
    """Return the usual filters that would leave some of these files."""
    types = sorted({file.type for file in files if file.is_live and len(file.type.split()) == 1})
    labels = _USUAL_FILTERS | {f"type:{name}": f"Of the type {name}" for name in types}
    filters = (Filter(t, label, sum(_meets(f, t) for f in files)) for t, label in labels.items())
    return [one for one in filters if one.files]


def sought_words(query: str) -> list[str]:
    """Return the terms that are searched for in the text."""
    return [term for term in query.split() if not _is_filter(term.casefold())]


def archived(notes: Sequence[Document], unticked: Collection[str] = ()) -> Proposal:
    """Propose one group that archives the ticked notes. It lapses if one of them changes."""
    ticked = [note for note in notes if note.path not in unticked]
    if not (paths := [note.path for note in ticked]):
        raise Refused("nothing is ticked")
    title = f"Archive {named_or_counted(paths, 'note')}"
    return requested(Offer("archive", title, (), lambda d, _: archive_all(d, paths)), *ticked)


def _files(store: Store) -> list[Listed]:
    return [_listed(store, d) for d in store.documents.values() if is_note_file(d.path)]


def _listed(store: Store, note: Document) -> Listed:
    role, age = store.role(note), age_of(store, note)
    is_memory = role in MEMORY_ROLES
    states = {
        "archived": role is Role.ARCHIVED,
        "retired": is_memory and retirement_of(store, note),
        "finished": is_memory and is_finished(note),
        "unread": is_memory and store.evidence.sessions and not age.read,
    }
    days = max((store.now - age.changed.when).days, 0) if age.changed else None
    holding = tuple(state for state, holds in states.items() if holds)
    return Listed(note, role, _ROLE_TYPES.get(role) or note.type, days, holding)


def _is_filter(term: str) -> bool:
    return term.startswith(("is:", "type:")) or bool(_BOUND.fullmatch(term))


def _meets(file: Listed, term: str) -> bool:
    """Words are sought in masked text, so that a search cannot spell out a secret."""
    if not _is_filter(term):
        return term in file.note.derived(_searched)
    name, _, value = term.partition(":")
    if name == "is":
        return value in file.states
    if name == "type":
        return file.type == value and file.role is not Role.ARCHIVED
    digits = value.rstrip("".join(_UNITS))
    least = int(digits) * _UNITS[value.removeprefix(digits)]
    return file.is_live and (file.days or 0 if name == "older" else len(file.note.text)) >= least


def _searched(note: Document) -> str:
    return f"{note.path}\n{note.text}".casefold()
