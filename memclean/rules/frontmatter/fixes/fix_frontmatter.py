"""Mend and complete frontmatter, for all shape rules in one batch."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct, field

from memclean.edits.offer import Offer
from memclean.model.finding import Finding
from memclean.rules.frontmatter.fixes.inferred_fields import inferred
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.shape import can_be_mended, missing_keys, readable_header
from memclean.store.store import Store
from memclean.text.frontmatter.edits import with_fields
from memclean.text.frontmatter.faults import mended
from memclean.text.wording import listed, named_or_counted


class Need(Struct, frozen=True):
    """The data of a finding that this repair may be able to resolve."""

    mend: bool = False
    """Its YAML or its fences have a fault that needs no person."""
    infer: tuple[str, ...] = ()
    values: Mapping[str, str] = field(default_factory=dict)


def offer_fix_frontmatter(
    store: Store, findings: Sequence[Finding[Need | None]]
) -> Iterator[Offer]:
    if fixable := tuple(finding for finding in findings if _can_fix(store, finding)):
        yield Offer("fix-frontmatter", _title, fixable, _plan, is_batch=True)


def _can_fix(store: Store, finding: Finding[Need | None]) -> bool:
    need = finding.data
    note = store.documents[finding.path]
    if need is None or not can_be_mended(note):
        return False
    return need.mend or bool(need.values) or any(inferred(store, note, key) for key in need.infer)


def _title(findings: Sequence[Finding]) -> str:
    paths = list(dict.fromkeys(finding.path for finding in findings))
    return f"Fix the frontmatter of {named_or_counted(paths, 'note')}"


def _plan(draft: Draft, findings: Sequence[Finding[Need | None]]) -> None:
    needs: dict[str, list[Need]] = defaultdict(list)
    for finding in findings:
        needs[finding.path].append(finding.data or Need())
    unknown: dict[str, list[str]] = defaultdict(list)
    has_inferred = False
    for path, ticked in needs.items():
        keys = [key for need in ticked for key in need.infer]
        if any(need.mend for need in ticked):
            keys += _mend(draft, path)
        note = draft.document(path)
        values = {key: inferred(draft.store, note, key) for key in keys}
        for key in keys:
            unknown[key] += [] if values[key] else [path]
        values = {key: value for key, value in values.items() if value}
        has_inferred = has_inferred or bool(values)
        for need in ticked:
            values.update(need.values)
        draft.write(path, _completed(draft.store, note, values))
    if has_inferred:
        draft.remarks.append("New values come from each note, its file name and its index entry.")
    for key, paths in unknown.items():
        if paths:
            draft.remarks.append(
                f"No {key} for {listed(paths)} can be taken over as it stands; that is left to you."
            )


def _mend(draft: Draft, path: str) -> list[str]:
    """The keys that turn out to be missing once the frontmatter can be read."""
    before = draft.document(path)
    draft.write(path, mended(before.source))
    after = draft.document(path)
    return missing_keys(after) if readable_header(after) and not readable_header(before) else []


def _completed(store: Store, note: Document, values: Mapping[str, str]) -> str:
    source = note.source
    if note.header is None and not source.startswith("\n"):
        source = "\n" + source
    for key, value in values.items():
        under = "metadata" if key == "type" and _nests_type(store, note) else None
        source = with_fields(source, {key: value}, under)
    return source


def _nests_type(store: Store, note: Document) -> bool:
    if metadata := note.header_field("metadata"):
        return metadata.key == "metadata" and metadata.value[:1] in ("", "{")
    return store.derived(_most_nest_type)


def _most_nest_type(store: Store) -> bool:
    types = (note.header_field("type") for note in store.notes)
    parents = Counter(field.parent for field in types if field)
    return parents["metadata"] > parents[None]
