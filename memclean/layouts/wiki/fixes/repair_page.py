"""Mend one page at a time: everything that is wrong with its shape, in one group."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from memclean.edits.offer import Offer
from memclean.layouts.wiki.field_schema import inferred_tier
from memclean.layouts.wiki.fixes import steps
from memclean.layouts.wiki.page_format import APPLIES_TO
from memclean.layouts.wiki.pages import pages_of
from memclean.model.finding import Finding
from memclean.rules.frontmatter.fixes.fix_frontmatter import FieldFix
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.fields import word_of
from memclean.store.readable import can_be_mended
from memclean.store.store import Store
from memclean.text.frontmatter.faults import mended
from memclean.text.wording import counted, listed


class _Step(NamedTuple):
    mechanism: str
    words: str


_STEPS = {
    "frontmatter-invalid": _Step("fix-frontmatter", "mend the YAML"),
    "frontmatter-missing": _Step("fix-frontmatter", "add frontmatter"),
    "field-misplaced": _Step("fix-frontmatter", "lift the dates"),
    "field-missing": _Step("fix-frontmatter", "fill in fields"),
    "field-invalid": _Step("fix-frontmatter", "correct a field"),
    "section-missing": _Step("add-section", "add the Notes section"),
}
"""How the group is named, by rule. The first that applies gives the mechanism."""


def offer_page_repairs(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """Offer a group for each page, most broken first; for an inverted tier, one each way out."""
    pages = pages_of(store)
    by_page: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        if finding.path in pages and _is_mendable(store, finding):
            by_page[finding.path].append(finding)
    for path, some in sorted(by_page.items(), key=lambda item: (-_damage(item[1]), item[0])):
        is_inverted = any(finding.rule == "inverted-tier" for finding in some)
        for way in _ways_out(pages[path]) if is_inverted else [""]:
            yield Offer(
                "fix-tier" if way else _mechanism(some),
                partial(_title, way),
                tuple(some),
                partial(_plan, way),
                choice=way and _way_words(way),
                is_batch=len(some) > 1,
            )


def _is_mendable(store: Store, finding: Finding) -> bool:
    if isinstance(finding.data, FieldFix):
        return finding.data.is_possible(store, finding.path)
    has_step = finding.rule in (*_STEPS, "inverted-tier", "one-sided-link")
    return has_step and can_be_mended(store.documents[finding.path])


def _damage(findings: Sequence[Finding]) -> int:
    """Count a page's faults. Every missing key is one, so a page with no frontmatter has most."""
    fixes = (finding.data for finding in findings if isinstance(finding.data, FieldFix))
    is_bare = any(finding.rule == "frontmatter-missing" for finding in findings)
    return len(findings) + is_bare + sum(len(fix.infer[1:]) for fix in fixes)


def _ways_out(page: Document) -> list[str]:
    """List the tiers to change to, and the section to add."""
    if word_of(page, "tier") != "component":
        return ["component", APPLIES_TO]
    return ["hub", "aspect"] if inferred_tier(page) == "hub" else ["aspect", "hub"]


def _way_words(way: str) -> str:
    return f"add {way}" if way == APPLIES_TO else f"re-tag as {way}"


def _mechanism(findings: Sequence[Finding]) -> str:
    rules = {finding.rule for finding in findings}
    return next((step.mechanism for rule, step in _STEPS.items() if rule in rules), "link-back")


def _title(way: str, ticked: Sequence[Finding]) -> str:
    rules = [finding.rule for finding in ticked]
    words = [_way_words(way)] if "inverted-tier" in rules else []
    words += [step.words for rule, step in _STEPS.items() if rule in rules]
    if links := rules.count("one-sided-link"):
        words.append(f"link back to {counted(links, 'page')}")
    return f"Repair {ticked[0].path}: {listed(words)}"


def _plan(way: str, draft: Draft, ticked: Sequence[Finding]) -> None:
    path = ticked[0].path
    rules = {finding.rule for finding in ticked}
    data = [finding.data for finding in ticked]
    fixes = [fix for fix in data if isinstance(fix, FieldFix)]
    if any(fix.mend for fix in fixes):
        draft.write(path, mended(draft.document(path).source))
    if "field-misplaced" in rules:
        steps.lift_dates(draft, path)
    steps.set_fields(draft, path, fixes)
    if "section-missing" in rules:
        steps.add_notes_section(draft, path)
    if "inverted-tier" in rules:
        steps.turn_tier(draft, path, way)
    steps.link_back(draft, path, [link for link in data if isinstance(link, steps.LinkBack)])
