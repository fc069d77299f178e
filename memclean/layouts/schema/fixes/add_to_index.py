"""List pages in index.md, each under its folder's section."""

from collections.abc import Iterator, Sequence

from memclean.edits.index.entry_style import Style, as_plain_text, entry_line, hook_of, title_of
from memclean.edits.offer import Offer
from memclean.layouts.schema.claims import FOOTNOTE, INFERRED
from memclean.layouts.schema.fixes.log import write_entry
from memclean.layouts.schema.page_types import FOLDERS, kind_of
from memclean.model.finding import Finding
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.sections import add_to_section
from memclean.store.store import Role, Store
from memclean.text.wording import counted, named_or_counted

INDEX_NAME = "index.md"
_SECTIONS = [folder.capitalize() for folder in FOLDERS]


def offer_add_to_index(_store: Store, findings: Sequence[Finding[Document]]) -> Iterator[Offer]:
    yield Offer("add-to-index", _title, tuple(findings), _add_orphans, is_batch=True)


def offer_new_index(_store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    yield Offer("add-to-index", f"Create {INDEX_NAME}", tuple(findings), _create_index)


def add_entries(draft: Draft, index: str, paths: Sequence[str]) -> None:
    by_section: dict[str, list[str]] = {}
    for path in paths:
        page = draft.document(path)
        title = as_plain_text(kind_of(path)).capitalize() or "Other"
        line = entry_line(Style(), index, path, title_of(page), _hook(page))
        by_section.setdefault(title, []).append(line + "\n")
    for title, lines in by_section.items():
        later = _SECTIONS[_SECTIONS.index(title) + 1 :] if title in _SECTIONS else []
        draft.splice(index, [add_to_section(draft.document(index), title, "".join(lines), later)])


def _hook(page: Document) -> str:
    if kind_of(page.path) == "people" and (role := page.field("role")):
        return role
    # Parted from its marker, a guess would read as a fact.
    return "" if INFERRED.search(page.body) else FOOTNOTE.sub("", hook_of(page))


def _title(ticked: Sequence[Finding]) -> str:
    return f"Add {named_or_counted([f.path for f in ticked], 'page')} to the index"


def _add_orphans(draft: Draft, ticked: Sequence[Finding[Document]]) -> None:
    paths = [finding.path for finding in ticked]
    add_entries(draft, ticked[0].data.path, paths)
    write_entry(draft, [f"added an index entry for {path}" for path in paths])


def _create_index(draft: Draft, _ticked: Sequence[Finding]) -> None:
    today = draft.store.now.date().isoformat()
    draft.stamps.append(today)
    draft.create(
        INDEX_NAME, f"---\ntype: index\nupdated: {today}\n---\n\n# Memory index\n".encode()
    )
    paths = [page.path for page in draft.store.having(Role.PAGE)]
    add_entries(draft, INDEX_NAME, paths)
    write_entry(draft, [f"created {INDEX_NAME}, listing {counted(len(paths), 'page')}"])
