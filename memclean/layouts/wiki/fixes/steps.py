"""The steps of a page's repair. Each only adds to the body, and leaves the dates to `finish`."""

from collections.abc import Sequence
from typing import NamedTuple

from memclean.layouts.wiki.field_schema import inferred_tier
from memclean.layouts.wiki.fixes.dates import set_dates
from memclean.layouts.wiki.page_format import (
    APPLIES_TO,
    DATE_KEYS,
    GOVERNED_BY,
    LESSON,
    NOTES,
    SECTIONS,
    SEE_ALSO,
    has_section,
    is_inverted,
    nested_dates,
)
from memclean.layouts.wiki.pages import pages_of, wikilinks
from memclean.model.errors import Refused
from memclean.rules.frontmatter.fixes.fix_frontmatter import FieldFix
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.fields import word_of
from memclean.store.links.graph import graph_of
from memclean.store.sections import add_to_section, inserted_block, section_at
from memclean.text.frontmatter.edits import with_fields, without_field
from memclean.text.markdown.links import find_links
from memclean.text.markdown.spans import code_spans


class LinkBack(NamedTuple):
    """The link that a page lacks: to which page, and under which of its sections."""

    target: str
    section: str


def lift_dates(draft: Draft, path: str) -> None:
    while nested := nested_dates(page := draft.document(path)):
        key = nested[0].key.lower()
        value = nested[0].value.partition(" #")[0].strip()
        draft.write(path, with_fields(without_field(page.source, nested[0]), {key: value}))


def set_fields(draft: Draft, path: str, fixes: Sequence[FieldFix]) -> None:
    """Set the values that the fixes give, or that the page settles."""
    page, schema = draft.document(path), draft.store.schemas[draft.store.documents[path]]
    values = {key: schema.infer(page, key) for fix in fixes for key in fix.infer}
    values |= {key: value for fix in fixes for key, value in fix.values.items()}
    if values.get("type") == "":
        draft.remarks.append(f"Nothing tells the type of {path}; that is left to you.")
    if values:
        others = {key: value for key, value in values.items() if value and key not in DATE_KEYS}
        draft.write(path, schema.filled(page, page.source, others))
        set_dates(draft, page)


def add_notes_section(draft: Draft, path: str) -> None:
    page = draft.document(path)
    _refuse_if_in_open_fence(page)
    last_heading = page.headings[-1].start if page.headings else 0
    lesson = LESSON.search(page.prose, last_heading)
    at = lesson.start() if lesson else len(page.source)
    draft.splice(path, [inserted_block(page.source, at, f"## {NOTES}\n")])


def turn_tier(draft: Draft, path: str, way: str) -> None:
    """Set an inverted page right. `way` is its new tier, or the section that it lacks."""
    page = draft.document(path)
    if way != APPLIES_TO:
        draft.write(path, with_fields(page.source, {"tier": way}))
        if way == "hub" and not word_of(page, "globs"):
            draft.remarks.append("A hub should name the files it covers: add globs by hand.")
        return
    pages = pages_of(draft.store)
    governed = {
        edge.source.path: edge.source
        for edge in graph_of(draft.store).inbound(path)
        if edge.source.path in pages and section_at(edge.source, edge.link.start, GOVERNED_BY)
    }
    if not governed:
        draft.remarks.append("No page says that this one governs it, so the list starts empty.")
    _add_links(draft, path, APPLIES_TO, list(governed.values()))


def link_back(draft: Draft, path: str, links: Sequence[LinkBack]) -> None:
    linked = {edge.path for edge in wikilinks(draft.store, draft.document(path))}
    waiting = [link for link in links if link.target not in linked]
    for title in (APPLIES_TO, GOVERNED_BY, SEE_ALSO):
        if sources := [draft.document(link.target) for link in waiting if link.section == title]:
            fits = not _would_invert(draft.document(path), title)
            _add_links(draft, path, title if fits else SEE_ALSO, sources)


def _would_invert(page: Document, title: str) -> bool:
    radiates = title == APPLIES_TO or has_section(page, APPLIES_TO)
    tier = word_of(page, "tier") or inferred_tier(page)
    return is_inverted(tier, radiates, is_governed=title == GOVERNED_BY)


def _add_links(draft: Draft, path: str, title: str, targets: Sequence[Document]) -> None:
    page = draft.document(path)
    lines = "".join(f"- [[{_link_name(draft, page, target)}]]\n" for target in targets)
    _refuse_if_in_open_fence(page)
    draft.splice(path, [add_to_section(page, title, lines, SECTIONS[SECTIONS.index(title) + 1 :])])
    draft.rely_on(*(target.path for target in targets))


def _link_name(draft: Draft, page: Document, target: Document) -> str:
    """Name the target by its stem, unless that leads to a namesake."""
    for name in (target.stem, target.path.removesuffix(".md")):
        links = find_links(f"[[{name}]]", f"[[{name}]]")
        if links and graph_of(draft.store).resolve(page, links[0]) == target.path:
            return name
    raise Refused(f"no wikilink can name {target.path}; rename it first")


def _refuse_if_in_open_fence(page: Document) -> None:
    """Refuse a page that ends in a code fence, below which an addition would be read as code."""
    probe = page.text + "\n."
    if any(span.end == len(probe) for span in code_spans(probe, page.body_start)):
        raise Refused(f"{page.path} ends inside a code fence; close it first")
