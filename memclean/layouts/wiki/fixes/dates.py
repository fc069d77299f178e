"""Keep a page's two dates true, whatever repair touches it."""

from memclean.language.dates.written import parse_date
from memclean.layouts.wiki.field_schema import birth_date
from memclean.layouts.wiki.pages import pages_of
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.fields import word_of
from memclean.text.frontmatter.edits import with_fields


def finish(draft: Draft, _mechanism: str, _title: str) -> None:
    pages = pages_of(draft.store)
    for change in draft.changes:
        if change.path in pages and change.after and draft.document(change.path).header:
            set_dates(draft, pages[change.path])


def set_dates(draft: Draft, original: Document) -> None:
    """Set `lmd` to today. A missing `ocd` is filled first, while the old `lmd` is still known."""
    page = draft.document(original.path)
    today = draft.store.now.date()
    modified = parse_date(page.field("lmd"))
    values = {}
    if not word_of(page, "ocd") and not word_of(original, "ocd"):
        values["ocd"] = birth_date(page, today)
        if modified is None:
            draft.remarks.append("The page has neither ocd nor lmd, so its birth date is today.")
    # An lmd that a person has changed is left for the verifier to judge.
    is_untouched = original.field("lmd") in ("", page.field("lmd"))
    if is_untouched and (modified is None or modified < today):
        values["lmd"] = today.isoformat()
    if values:
        draft.stamps.append(today.isoformat())
        draft.write(page.path, with_fields(page.source, values))
