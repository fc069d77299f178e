"""A frontmatter value that its key may not hold."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from memclean.language.dates.written import parse_date
from memclean.model.finding import Finding, Severity
from memclean.rules.frontmatter.fixes.fix_frontmatter import FieldFix, offer_fix_frontmatter
from memclean.rules.frontmatter.fixes.inferred_fields import type_meant_by
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.fields import FieldSchema, is_empty, line_of, readable_header, word_of
from memclean.store.store import Store
from memclean.text.frontmatter.edits import scalar
from memclean.text.frontmatter.header import Field, as_word
from memclean.text.frontmatter.strict_yaml import BadYaml, load
from memclean.text.secrets import MASK
from memclean.text.wording import clipped, counted

# So many notes of one other type are a convention; fewer will do if their paths name it too.
_CONVENTION = 5
_NAMED_CONVENTION = 2


class _Problem(NamedTuple):
    field: Field
    message: str
    value: str = ""
    """What the field should hold, if that can be told."""


def check(store: Store) -> Iterator[Finding[FieldFix]]:
    problems: dict[Document, list[_Problem]] = defaultdict(list)
    for document, schema in store.schemas.items():
        for key, message in _bad_values(document, schema):
            value = schema.infer(document, key) if key in schema.correctable else ""
            yield FIELD_INVALID.finding(
                document.path, message, line=line_of(document, key), key=key
            ).carrying(FieldFix(values={key: value} if value else {}))
        problems[document] += [*_no_texts(document, schema), *_two_types(document, schema)]
    for kind, notes in _other_types(store).items():
        if _is_convention(store, kind, notes):
            message = f'{counted(len(notes), "note")} use the type "{clipped(kind, 30)}"'
            message += ", which is this store's own."
            own = FIELD_INVALID.finding(notes[0].path, message, Severity.INFO, key=f"own {kind}")
            yield own.carrying(FieldFix())
            continue
        for note in notes:
            problems[note] += _unknown_type(note, store.schemas[note])
    yield from (_joined(document, found) for document, found in problems.items() if found)


def _joined(note: Document, problems: list[_Problem]) -> Finding[FieldFix]:
    values = {problem.field.key.lower(): problem.value for problem in problems if problem.value}
    message = " ".join(problem.message for problem in problems)
    line = note.line_at(problems[0].field.start)
    finding = FIELD_INVALID.finding(note.path, message, line=line, key=message)
    return finding.carrying(FieldFix(values=values))


def _bad_values(document: Document, schema: FieldSchema) -> Iterator[tuple[str, str]]:
    """Yield each key that holds what it may not, with a sentence that says so."""
    for key, values in schema.allowed.items():
        if (word := word_of(document, key)) and word not in values:
            yield key, f'{key} is "{clipped(word, 30)}", not {" | ".join(values)}.'
    for key in schema.dates:
        if (word := word_of(document, key)) and parse_date(word) is None:
            yield key, f'{key} is "{clipped(word, 30)}", not a YYYY-MM-DD date.'


def _other_types(store: Store) -> dict[str, list[Document]]:
    """Group the notes whose type is not a usual one by that type."""
    notes = defaultdict(list)
    for note, schema in store.schemas.items():
        is_other = schema.usual_types and note.type not in schema.usual_types
        if is_other and word_of(note, "type") and readable_header(note):
            notes[note.type].append(note)
    return notes


def _is_convention(store: Store, kind: str, notes: list[Document]) -> bool:
    """Whether it is the store's own type, and the notes' names and places suggest no usual one."""
    told = sum(bool(store.schemas[note].infer(note, "type")) for note in notes)
    if type_meant_by(kind) or 2 * told > len(notes):
        return False
    named = sum(kind in note.path.lower() for note in notes)
    return len(notes) >= _CONVENTION or named >= _NAMED_CONVENTION


def _unknown_type(note: Document, schema: FieldSchema) -> Iterator[_Problem]:
    if field := note.header_field("type"):
        *first, last = schema.usual_types
        message = f'The type "{clipped(note.type, 30)}" is not {", ".join(first)} or {last}.'
        # A mapping or an anchor holds more than a wrong word.
        is_word = ":" not in note.type and not note.type.startswith("&")
        yield _Problem(field, message, schema.infer(note, "type") if is_word else "")


def _two_types(note: Document, schema: FieldSchema) -> Iterator[_Problem]:
    if schema.usual_types and (header := readable_header(note)):
        types = [f for f in header.fields if f.key == "type" and f.parent in (None, "metadata")]
        if len({as_word(field.value) for field in types} - {""}) > 1:
            yield _Problem(types[1], "The type differs from the one under metadata.")


def _no_texts(note: Document, schema: FieldSchema) -> Iterator[_Problem]:
    header = readable_header(note)
    for field in filter(None, map(header.field, schema.texts)) if header else ():
        written = note.source[field.value_start : field.end]
        if not is_empty(field.value) and not _is_text(written):
            is_safe = (
                "\n" not in written.lstrip() and MASK not in field.value and " #" not in written
            )
            message = f"YAML does not read {field.key} as text."
            yield _Problem(field, message, field.value if is_safe else "")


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
    finds="An unknown type, a value or date that the layout does not allow, or a name that YAML "
    "does not read as text. A store's own type is only info.",
    why="The agent compares these values word for word, and takes any other for absent.",
    repair="`fix-frontmatter` quotes the value, or corrects it where the file shows the right one. "
    "A state file is rebuilt.",
    check=check,
    planners=(offer_fix_frontmatter,),
)
