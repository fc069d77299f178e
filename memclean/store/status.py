"""What a note says of its own standing: retired by its owner, or a record of finished work."""

import re
from typing import NamedTuple

from memclean.language.work_status import names_a_tracker, reports_done
from memclean.store.document import Document
from memclean.store.fields import line_of, word_of
from memclean.store.links.resolver import resolver_of
from memclean.store.store import INDEX_ROLES, Store
from memclean.text.file_names import name_words
from memclean.text.lazy_regex import lazy_regex

_SUCCESSOR_KEYS = ("superseded_by", "superseded-by", "supersededby", "replaced_by", "promoted_to")
_NO_SUCCESSOR = ("none", "n/a", "no", "false", "-")
_RETIRED_STATES = ("superseded", "retired", "obsolete", "promoted")
# The word must be a label. "Retired the old queue" tells of the project.
_BANNER = lazy_regex(
    r"[\W_]*(?:(?:note|warning|important|caution|status)\b[\W_]*)?(?:this (?:note|memory) is )?"
    r"(?:(?:superseded|retired|obsolete|outdated|stale)"
    r"(?=[*_\]]*(?: ?[:.!(]| [—–-] | (?:on |as of )?(?:a )?\d{4}| by | *$))"
    r"|promoted (?:\S+ )?(?:to|into) \W*(?:\S+\.md|the instructions|(?:an? |the )?(?:\S+ )?skill))",
    re.IGNORECASE,
)
_IN_PART = lazy_regex(r"\b(?:part(?:ly|ially)?|section|still|except)\b", re.IGNORECASE)
_STRUCK = lazy_regex(r"~~([^~\n]{1,300})~~")
_STRUCK_NAME = lazy_regex(r"[\w./-]+\.md\b|(?<=\[\[)[^\]|]+|\A`?[\w-]+[-_][\w-]+(?=`?\Z)")


class Retirement(NamedTuple):
    """Where the owner marked a note as superseded or promoted."""

    path: str
    """The note itself, or the index that strikes its name through."""
    line: int


def retirement_of(store: Store, note: Document) -> Retirement | None:
    """Return the owner's marker, if the note is retired."""
    return note.derived(_own_marker) or store.derived(_struck_notes).get(note.path)


def is_finished(note: Document) -> bool:
    """Whether it is a project note that states its work as done, and nothing as open."""
    summary = note.field("description") or note.title
    return _is_about_work(note) and reports_done(summary, word_of(note, "status"))


def is_tracker(note: Document) -> bool:
    """Whether it is a project note whose name or description gives a status as its subject."""
    titles = (" ".join(name_words(note.stem)), note.field("description"))
    return _is_about_work(note) and any(map(names_a_tracker, titles))


def _is_about_work(note: Document) -> bool:
    return note.type in ("project", "") and not note.is_feedback


def _own_marker(note: Document) -> Retirement | None:
    keys = [key for key in _SUCCESSOR_KEYS if word_of(note, key) not in ("", *_NO_SUCCESSOR)]
    keys += ["status"] if word_of(note, "status") in _RETIRED_STATES else []
    keys += ["description"] if _is_banner(note.field("description")) else []
    if keys:
        return Retirement(note.path, line_of(note, keys[0]) or 1)
    first = note.line_at(note.body_start)
    top = [(at, line) for at, line in enumerate(note.lines[first - 1 : first + 6], first) if line]
    # Below a title or an alert's opener, but not below a section's heading.
    reach = 2 if top and top[0][1].startswith(("# ", "> [!")) else 1
    return next((Retirement(note.path, at) for at, line in top[:reach] if _is_banner(line)), None)


def _is_banner(line: str) -> bool:
    banner = _BANNER.match(line)
    return bool(banner and not _IN_PART.search(line[banner.end() :][:60]))


def _struck_notes(store: Store) -> dict[str, Retirement]:
    """The notes whose file names an index strikes through."""
    struck = {}
    for index in store.having(*INDEX_ROLES):
        for span in _STRUCK.finditer(index.without_blocks):
            for name in _STRUCK_NAME.findall(span[1]):
                notes = resolver_of(store).namesakes(name.strip("`"))
                if len(notes) == 1:
                    struck[notes[0].path] = Retirement(index.path, index.line_at(span.start()))
    return struck
