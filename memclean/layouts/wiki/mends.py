"""The steps of a page's repair. Each only adds to the body, and leaves the dates to `finish`."""

from collections.abc import Sequence

from memclean.layouts.wiki import page_format as anatomy
from memclean.layouts.wiki.dates import set_dates
from memclean.layouts.wiki.inference import inferred_description, inferred_tier
from memclean.layouts.wiki.links import wikilinks
from memclean.layouts.wiki.page_format import APPLIES_TO, GOVERNED_BY, NOTES, SECTIONS, SEE_ALSO
from memclean.layouts.wiki.pages import pages_of
from memclean.layouts.wiki.rules.field_misplaced import nested_dates
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.rules.frontmatter.fixes.inferred_fields import inferred
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.fields import absent_keys, word_of
from memclean.store.links.graph import graph_of
from memclean.store.sections import add_to_section, inserted_block, section_at
from memclean.text.frontmatter.edits import with_fields, without_field
from memclean.text.frontmatter.faults import mended
from memclean.text.markdown.links import find_links
from memclean.text.markdown.spans import code_spans


def mend_yaml(draft: Draft, path: str) -> None:
    draft.write(path, mended(draft.document(path).source))


def lift_dates(draft: Draft, path: str) -> None:
    while nested := nested_dates(page := draft.document(path)):
        key = nested[0].key.lower()
        value = nested[0].value.partition(" #")[0].strip()
        draft.write(path, with_fields(without_field(page.source, nested[0]), {key: value}))


def backfill(draft: Draft, path: str) -> None:
    page = draft.document(path)
    missing = absent_keys(page, anatomy.REQUIRED)
    on_top = {"name": page.masked_stem, "description": inferred_description(draft.store, page)}
    nested = {
        "node_type": anatomy.NODE_TYPE,
        "type": inferred(draft.store, page, "type"),
        "tier": inferred_tier(page),
    }
    source = page.source
    for values, under in ((on_top, None), (nested, "metadata")):
        source = with_fields(source, {k: v for k, v in values.items() if v and k in missing}, under)
    if "type" in missing and not nested["type"]:
        draft.remarks.append(f"Nothing tells the type of {path}; that is left to you.")
    draft.write(path, source)
    set_dates(draft, page)


def correct_fields(draft: Draft, path: str) -> None:
    page = draft.document(path)
    values = {}
    if word_of(page, "node_type") not in ("", anatomy.NODE_TYPE):
        values["node_type"] = anatomy.NODE_TYPE
    if word_of(page, "tier") not in ("", *anatomy.TIERS):
        values["tier"] = inferred_tier(page)
    draft.write(path, with_fields(page.source, values))
    set_dates(draft, page)


def add_notes_section(draft: Draft, path: str) -> None:
    page = draft.document(path)
    _refuse_if_in_open_fence(page)
    last_heading = page.headings[-1].start if page.headings else 0
    lesson = anatomy.LESSON.search(page.prose, last_heading)
    at = lesson.start() if lesson else len(page.source)
    draft.splice(path, [inserted_block(page.source, at, f"## {NOTES}\n")])


def turn_tier(draft: Draft, path: str, way: str) -> None:
    """`way` is the new tier, or the section that the page lacks."""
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


def link_back(draft: Draft, path: str, findings: Sequence[Finding]) -> None:
    linked = {edge.path for edge in wikilinks(draft.store, draft.document(path))}
    waiting = [finding for finding in findings if finding.related[0] not in linked]
    for title in (APPLIES_TO, GOVERNED_BY, SEE_ALSO):
        if sources := [draft.document(f.related[0]) for f in waiting if f.data == title]:
            fits = not _would_invert(draft.document(path), title)
            _add_links(draft, path, title if fits else SEE_ALSO, sources)


def _would_invert(page: Document, title: str) -> bool:
    radiates = title == APPLIES_TO or anatomy.has_section(page, APPLIES_TO)
    tier = word_of(page, "tier") or inferred_tier(page)
    return anatomy.is_inverted(tier, radiates, is_governed=title == GOVERNED_BY)


def _add_links(draft: Draft, path: str, title: str, targets: Sequence[Document]) -> None:
    page = draft.document(path)
    lines = "".join(f"- [[{_link_name(draft, page, target)}]]\n" for target in targets)
    _refuse_if_in_open_fence(page)
    draft.splice(path, [add_to_section(page, title, lines, SECTIONS[SECTIONS.index(title) + 1 :])])
    draft.rely_on(*(target.path for target in targets))


def _link_name(draft: Draft, page: Document, target: Document) -> str:
    """The stem, unless that leads to a namesake."""
    for name in (target.stem, target.path.removesuffix(".md")):
        links = find_links(f"[[{name}]]", f"[[{name}]]")
        if links and graph_of(draft.store).resolve(page, links[0]) == target.path:
            return name
    raise Refused(f"no wikilink can name {target.path}; rename it first")


def _refuse_if_in_open_fence(page: Document) -> None:
    """What is added below such a fence would be read as code."""
    probe = page.text + "\n."
    if any(span.end == len(probe) for span in code_spans(probe, page.body_start)):
        raise Refused(f"{page.path} ends inside a code fence; close it first")
