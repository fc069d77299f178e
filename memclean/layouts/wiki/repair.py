"""Mend one page at a time: everything that is wrong with its shape, in one group."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from memclean.edits.offer import Offer
from memclean.layouts.wiki import mends
from memclean.layouts.wiki.inference import inferred_tier
from memclean.layouts.wiki.page_format import APPLIES_TO, REQUIRED
from memclean.layouts.wiki.pages import pages_of
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.rules.frontmatter.fixes.inferred_fields import inferred
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.fields import word_of
from memclean.store.shape import can_be_mended
from memclean.store.store import Store
from memclean.text.frontmatter.edits import with_fields
from memclean.text.wording import counted, listed


class _Step(NamedTuple):
    mechanism: str
    words: str
    mend: Callable[[Draft, str], None]


_STEPS = {
    "frontmatter-invalid": _Step("fix-frontmatter", "mend the YAML", mends.mend_yaml),
    "frontmatter-missing": _Step("fix-frontmatter", "add frontmatter", mends.backfill),
    "field-misplaced": _Step("fix-frontmatter", "lift the dates", mends.lift_dates),
    "field-missing": _Step("fix-frontmatter", "fill in fields", mends.backfill),
    "field-invalid": _Step("fix-frontmatter", "correct a field", mends.correct_fields),
    "section-missing": _Step("add-section", "add the Notes section", mends.add_notes_section),
}
"""By rule, in the order in which they are taken."""


def offer_page_repairs(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """Most broken first. A page with an inverted tier has one offer for each way out."""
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


def offer_rewording(_store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    for finding in findings:
        if finding.rule == "answer-shaped-description":
            yield Offer(
                "reword-description",
                f"Reword the description of {finding.path}",
                (finding,),
                _reword,
                question="What question or symptom would somebody search for?",
            )


def _is_mendable(store: Store, finding: Finding) -> bool:
    page = store.documents[finding.path]
    if not can_be_mended(page):
        return False
    if (finding.rule, finding.key) == ("field-missing", "type"):
        return bool(inferred(store, page, "type"))
    if finding.rule == "frontmatter-invalid":
        return bool(finding.data)
    if finding.rule == "field-invalid":
        return finding.key in ("node_type", "tier", "lmd")
    return finding.rule in (*_STEPS, "inverted-tier", "one-sided-link")


def _damage(findings: Sequence[Finding]) -> int:
    """Every missing key counts, and so a page with no frontmatter comes first."""
    keys = [key for f in findings if f.rule == "field-missing" for key in f.key.split()]
    is_bare = any(finding.rule == "frontmatter-missing" for finding in findings)
    return len(findings) + (len(REQUIRED) if is_bare else max(len(keys) - 1, 0))


def _ways_out(page: Document) -> list[str]:
    """A tier to change to, or the section to add."""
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
    for rule, step in _STEPS.items():
        if rule in rules:
            step.mend(draft, path)
    if "inverted-tier" in rules:
        mends.turn_tier(draft, path, way)
    mends.link_back(draft, path, [f for f in ticked if f.rule == "one-sided-link"])


def _reword(draft: Draft, ticked: Sequence[Finding]) -> None:
    description = " ".join(draft.answer.split())
    if not description:
        raise Refused("the description is empty")
    page = draft.document(ticked[0].path)
    draft.write(page.path, with_fields(page.source, {"description": description}))
