"""Mend and complete frontmatter, for all of the family's rules in one batch."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from msgspec import Struct, field

from memclean.edits.offer import Offer
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.store.draft import Draft
from memclean.store.fields import FieldSchema, absent_keys, readable_header
from memclean.store.readable import can_be_mended
from memclean.store.store import Store
from memclean.text.frontmatter.faults import mended
from memclean.text.wording import listed, named_or_counted


class FieldFix(Struct, frozen=True):
    """What would resolve a finding about frontmatter. An empty one takes a person."""

    mend: bool = False
    """Put its YAML or its fences right."""
    infer: Sequence[str] = ()
    """Fill these keys in, as far as the file's schema can infer them."""
    values: Mapping[str, str] = field(default_factory=dict)
    """Set these values."""

    def is_possible(self, store: Store, path: str) -> bool:
        document = store.documents[path]
        inferred = (store.schemas[document].infer(document, key) for key in self.infer)
        return can_be_mended(document) and (self.mend or bool(self.values) or any(inferred))


def offer_fix_frontmatter(store: Store, findings: Sequence[Finding[FieldFix]]) -> Iterator[Offer]:
    """Offer one batch, and before it a repair that asks for each type that the batch would lack."""
    for finding in findings:
        document = store.documents[finding.path]
        schema = store.schemas[document]
        needs_type = "type" in finding.data.infer and schema.usual_types
        if needs_type and can_be_mended(document) and not schema.infer(document, "type"):
            yield Offer(
                "fix-frontmatter",
                f"Fix the frontmatter of {finding.path}, with a type that you give",
                (finding,),
                _plan,
                choice="give the type",
                question=f"Which type is {finding.path}: {_either(schema.usual_types)}?",
            )
    if fixable := tuple(f for f in findings if f.data.is_possible(store, f.path)):
        title = partial(_title, "note" if store.notes else "page")
        yield Offer("fix-frontmatter", title, fixable, _plan, is_batch=True)


def _either(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} or {words[-1]}"


def _type_given(draft: Draft, schema: FieldSchema) -> str:
    """The answer as a type: one that the store uses, or a usual one or its first letters."""
    word = draft.answer.strip().lower()
    if word and any(note.type == word for note in draft.store.memories):
        return word
    meant = [kind for kind in schema.usual_types if kind.startswith(word)]
    if len(meant) != 1:
        raise Refused(f"the type must be {_either(schema.usual_types)}")
    return meant[0]


def _title(noun: str, findings: Sequence[Finding]) -> str:
    paths = list(dict.fromkeys(finding.path for finding in findings))
    return f"Fix the frontmatter of {named_or_counted(paths, noun)}"


def _plan(draft: Draft, findings: Sequence[Finding[FieldFix]]) -> None:
    fixes: dict[str, list[FieldFix]] = defaultdict(list)
    for finding in findings:
        fixes[finding.path].append(finding.data)
    unknown: dict[str, list[str]] = defaultdict(list)
    has_inferred = False
    for path, ticked in fixes.items():
        schema = draft.store.schemas[draft.store.documents[path]]
        keys = [key for fix in ticked for key in fix.infer]
        if any(fix.mend for fix in ticked):
            keys += _mend(draft, path, schema)
        document = draft.document(path)
        values = {key: schema.infer(document, key) for key in keys}
        given = {"type": _type_given(draft, schema)} if draft.answer else {}
        for key in keys:
            unknown[key] += [] if values[key] or key in given else [path]
        values = {key: value for key, value in values.items() if value}
        has_inferred = has_inferred or bool(values)
        values |= given
        for fix in ticked:
            values.update(fix.values)
        if values:
            gap = "\n" if document.header is None and not document.source.startswith("\n") else ""
            draft.write(path, schema.filled(document, gap + document.source, values))
    if has_inferred:
        draft.remarks.append(
            "New values come from each note, its file name and its index entry."
            if draft.store.notes
            else "New values come from each page and its place."
        )
    for key, paths in unknown.items():
        if paths:
            draft.remarks.append(
                f"No {key} for {listed(paths)} can be taken over as it stands; that is left to you."
            )


def _mend(draft: Draft, path: str, schema: FieldSchema) -> list[str]:
    """Mend the YAML, and return the keys that turn out to be missing once it can be read."""
    before = draft.document(path)
    draft.write(path, mended(before.source))
    after = draft.document(path)
    is_newly_read = not readable_header(before) and readable_header(after)
    return absent_keys(after, schema.required) if is_newly_read else []
