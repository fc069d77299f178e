"""A type that the agent does not know, or a name or description that is not text."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from memclean.model.finding import Finding, Severity
from memclean.rules.frontmatter.fixes.fix_frontmatter import Need, offer_fix_frontmatter
from memclean.rules.frontmatter.fixes.inferred_fields import inferred, type_meant_by
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.shape import missing_keys, readable_header
from memclean.store.store import Store
from memclean.text.file_names import NOTE_TYPES
from memclean.text.frontmatter.edits import scalar
from memclean.text.frontmatter.header import Field, as_word
from memclean.text.frontmatter.strict_yaml import BadYaml, load
from memclean.text.secrets import MASK
from memclean.text.wording import clipped, counted

# So many notes of one other type are a convention; fewer will do if their paths name it too.
_CONVENTION = 5
_NAMED_CONVENTION = 2
_KNOWN = "user, feedback, project or reference"


class _Problem(NamedTuple):
    field: Field
    message: str
    value: str = ""
    """What the field should hold, if that can be told."""


def check(store: Store) -> Iterator[Finding[Need | None]]:
    problems = {note: found for note in store.notes if (found := note.derived(_problems))}
    for kind, notes in _other_types(store).items():
        if _is_convention(store, kind, notes):
            message = f'{counted(len(notes), "note")} use the type "{clipped(kind, 30)}"'
            message += ", which is this store's own."
            yield FIELD_INVALID.finding(notes[0].path, message, Severity.INFO, key=f"own {kind}")
            continue
        for note in notes:
            problems[note] = [*problems.get(note, ()), *_unknown_type(store, note)]
    for note in sorted(problems, key=lambda note: note.path):
        found = problems[note]
        values = {problem.field.key.lower(): problem.value for problem in found if problem.value}
        message = " ".join(problem.message for problem in found)
        yield FIELD_INVALID.finding(
            note.path, message, line=note.line_at(found[0].field.start), key=message
        ).carrying(Need(values=values))


def _other_types(store: Store) -> dict[str, list[Document]]:
    notes = defaultdict(list)
    for note in store.notes:
        is_other = note.type not in NOTE_TYPES and "type" not in missing_keys(note)
        if is_other and readable_header(note):
            notes[note.type].append(note)
    return notes


def _is_convention(store: Store, kind: str, notes: list[Document]) -> bool:
    """Not if the notes' own names and places say that they are of a known type."""
    if type_meant_by(kind) or 2 * sum(bool(inferred(store, n, "type")) for n in notes) > len(notes):
        return False
    named = sum(kind in note.path.lower() for note in notes)
    return len(notes) >= _CONVENTION or named >= _NAMED_CONVENTION


def _unknown_type(store: Store, note: Document) -> Iterator[_Problem]:
    if field := note.header_field("type"):
        message = f'The type "{clipped(note.type, 30)}" is not {_KNOWN}.'
        # A mapping or an anchor holds more than a wrong word.
        is_word = ":" not in note.type and not note.type.startswith("&")
        yield _Problem(field, message, inferred(store, note, "type") if is_word else "")


def _problems(note: Document) -> list[_Problem]:
    header = readable_header(note)
    if header is None:
        return []
    problems = []
    for field in filter(None, map(header.field, ("name", "description"))):
        written = note.source[field.value_start : field.end]
        if not _is_text(written):
            is_safe = (
                "\n" not in written.lstrip() and MASK not in field.value and " #" not in written
            )
            message = f"YAML does not read {field.key} as text."
            problems.append(_Problem(field, message, field.value if is_safe else ""))
    types = [f for f in header.fields if f.key == "type" and f.parent in (None, "metadata")]
    if len({as_word(field.value) for field in types} - {""}) > 1:
        problems.append(_Problem(types[1], "The type differs from the one under metadata."))
    return problems


def _is_text(written: str) -> bool:
    """A number or date that YAML gives back as written counts; `no`, `1.10` and `[WIP]` do not."""
    if written[:1] in ("", "'", '"', "|", ">") or scalar(written) == written:
        return True
    try:
        value = load(f"value: {written}").get("value")
    except BadYaml:
        return True
    if isinstance(value, bool | list | dict):
        return False
    return not isinstance(value, int | float) or str(value) == written.partition(" ")[0]


FIELD_INVALID = Rule(
    name="field-invalid",
    severity=Severity.WARNING,
    heading="Invalid frontmatter fields",
    finds=(
        f"A type that is not {_KNOWN}; two types that differ; a name or description that YAML "
        "reads as a list, a boolean or another number. A type of the store's own, used by "
        f"{_CONVENTION} notes or named in the paths of {_NAMED_CONVENTION}, is one info."
    ),
    why="The agent is taught four types; any other does not tell it how to use the note.",
    repair=(
        "fix-frontmatter corrects a misspelt type, takes the type from the file name, folder or "
        "index section, or quotes the value. Otherwise, edit the note."
    ),
    check=check,
    planners=(offer_fix_frontmatter,),
)
