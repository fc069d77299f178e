"""What no repair of a wiki page may do, a person's edit included."""

from collections.abc import Iterator, Sequence

from memclean.language.dates.written import parse_date
from memclean.layouts.lost_lines import Revision, lost_lines, revisions
from memclean.layouts.wiki.page_format import LESSON, NOTES, REQUIRED, SECTIONS, TIERS, has_section
from memclean.layouts.wiki.pages import pages_of, wikilinks
from memclean.model.group import Change
from memclean.store.document import Document
from memclean.store.fields import absent_keys, word_of
from memclean.store.sections import sections_of
from memclean.store.store import Store
from memclean.text.wording import listed


def verify(store: Store, mechanism: str, changes: Sequence[Change]) -> Iterator[str]:
    """Yield why the changes are refused. Only what they make worse counts."""
    pages = pages_of(store)
    touched = list(revisions(store, mechanism, [c for c in changes if c.path in pages]))
    if len(touched) > 1:
        yield "a repair may change only one wiki page"
    for before, after in touched:
        if after is None:
            yield f"{before.path}: a wiki page is never removed or merged away"
            continue
        revision = Revision(before, after, by_person=mechanism == "edit")
        problems = [*_lost_text(store, revision), *_lost_keys(revision), *_bad_dates(revision)]
        yield from (f"{before.path}: {problem}" for problem in problems)


def _lost_text(store: Store, revision: Revision) -> Iterator[str]:
    before, after, by_person = revision
    broken = [edge.link for edge in wikilinks(store, before) if edge.is_missing]
    lost = lost_lines(revision, broken)
    if by_person:
        lost = sorted(set(lost) - _standing_headings(before))
    if before.header is None:
        # Frontmatter that lacks a fence reads as body, and its lmd moves on once it has one.
        lost = [number for number in lost if not before.lines[number - 1].startswith("lmd:")]
    if lost:
        is_lesson = LESSON.match(before.lines[lost[0] - 1])
        more = f" and {len(lost) - 1} more" if lost[1:] else ""
        yield (
            f"{'the lesson on ' if is_lesson else ''}line {lost[0]}{more} would not survive; "
            "add a correction instead of changing it"
        )
    if has_section(before, NOTES) and not has_section(after, NOTES):
        yield f"the {NOTES} section would be gone"


def _standing_headings(page: Document) -> set[int]:
    """Return the lines of the wiki's own headings, which hold no fact and may be renamed."""
    titles = [title.lower() for title in SECTIONS]
    return {page.line_at(s.start) for s in sections_of(page) if s.title in titles}


def _lost_keys(revision: Revision) -> Iterator[str]:
    before, after, _ = revision
    emptied = set(absent_keys(after, REQUIRED)) - set(absent_keys(before, REQUIRED))
    if dropped := sorted((_keys(before) - _keys(after)) | emptied):
        yield f"{listed(dropped)} would be dropped from the frontmatter"
    elif (tier := word_of(after, "tier")) not in (*TIERS, word_of(before, "tier")):
        yield f"the tier must be {' | '.join(TIERS)}, not {tier}"


def _keys(page: Document) -> set[str]:
    """Return the page's keys, flat: one may move into `metadata:` or out of it."""
    return (
        {field.key.lower() for field in page.header.fields} - {"metadata"} if page.header else set()
    )


def _bad_dates(revision: Revision) -> Iterator[str]:
    before, after, by_person = revision
    born, modified = (parse_date(before.field(key)) for key in ("ocd", "lmd"))
    may_set_ocd = not word_of(before, "ocd") or (by_person and born is None)
    if not may_set_ocd and after.field("ocd") != before.field("ocd"):
        yield "ocd, the page's birth date, never changes"
    new = parse_date(after.field("lmd"))
    if modified and after.field("lmd") and (new is None or new < modified):
        yield f"lmd never goes back from {modified}"
