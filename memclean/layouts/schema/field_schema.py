"""What a page's frontmatter must hold, and the values that the page or its place settles."""

import re
from datetime import date
from functools import partial

from memclean.language.dates.written import find_dates, parse_date
from memclean.layouts.schema.contract import contract_of
from memclean.layouts.schema.page_types import ATTENTION_DECAY, DATE_KEYS, kind_of, type_of
from memclean.store.document import Document
from memclean.store.fields import FieldSchema, word_of
from memclean.store.sections import section_named
from memclean.store.store import Role, Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET
from memclean.text.secrets import MASK

_TIMEFRAMES = {"monthly": "monthly", "quarterly": "quarterly", "vision": "long-term"}
_ADDRESS = lazy_regex(r"\]\([^()\s]{0,2000}+\)|://\S++")


def schema_of(store: Store, page: Document) -> FieldSchema | None:
    if store.role(page) not in (Role.PAGE, Role.INDEX):
        return None
    return FieldSchema(
        required=store.derived(contract_of).required(page),
        infer=partial(_inferred, store.now.date()),
        allowed=type_of(page).values,
        dates=DATE_KEYS,
        correctable=("type",),
    )


def _inferred(today: date, page: Document, key: str) -> str:
    kind, stem = kind_of(page.path), page.stem.lower()
    match key:
        case "name":
            title = next((heading.title for heading in page.headings if heading.level == 1), "")
            names = (title, name_from(page.masked_stem, kind))
            return next((name for name in names if name and MASK not in name), "")
        case "type":
            types = type_of(page).values.get("type", ())
            return types[0] if len(types) == 1 else stem if stem in types else ""
        case "timeframe":
            return _TIMEFRAMES.get(stem, "")
        case "decay" if kind == "attention":
            return ATTENTION_DECAY.get(word_of(page, "type") or stem, "")
        case "updated":
            # A date after the last write was a plan then, even if it has passed since.
            written = date.fromtimestamp(page.file.mtime) if page.file.mtime else today
            return _newest(days_in(page), min(today, written))
        case "last_interaction":
            return _newest(_interaction_days(page), today)
    return ""


def name_from(stem: str, kind: str) -> str:
    words = " ".join(re.split("[_-]+", stem))
    return words.title() if kind == "people" else words.capitalize()


def days_in(page: Document) -> list[date]:
    """Return the days that the page names, outside code and addresses."""
    return [found.day for found in find_dates(_ADDRESS.sub(" ", page.prose)) if found.day]


def _interaction_days(page: Document) -> list[date]:
    """Return the date that opens each interaction. A later date in it may be a deadline."""
    section = section_named(page, "Recent Interactions")
    lines = page.prose[section.start : section.end].split("\n") if section else []
    bullets = (BULLET.match(line) for line in lines if not line[:1].isspace())
    starts = [bullet.string[bullet.end() :].lstrip("*[")[:32] for bullet in bullets if bullet]
    return [day for start in starts if (day := parse_date(start))]


def _newest(days: list[date], today: date) -> str:
    """Return the newest day that has come. A later one is a plan, not a sign of freshness."""
    past = [day for day in days if day <= today]
    return max(past).isoformat() if past else ""
