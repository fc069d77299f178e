"""The built-in schema: what each type of page must carry, and how long it stays fresh."""

from collections.abc import Mapping

from msgspec import Struct, field

from memclean.rules.strays import is_stray
from memclean.store.document import Document
from memclean.store.store import Role

DECAY_DAYS = {"daily": 1, "weekly": 7, "monthly": 30, "quarterly": 90}
DATE_KEYS = ("updated", "last_interaction")
ATTENTION_DECAY = {
    "current_priorities": "daily",
    "active_threads": "weekly",
    "event_triggers": "weekly",
}
_LEVELS = ("high", "medium", "low")
_SLOW_DECAY = ("monthly", "quarterly")


class PageType(Struct, frozen=True):
    required: tuple[str, ...]
    values: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What a key may hold, whether or not it is required."""


PAGE_TYPES = {
    "people": PageType(
        ("name", "role", "relationship", "importance", "last_interaction", "interaction_frequency"),
        {
            "importance": _LEVELS,
            "interaction_frequency": ("daily", "weekly", "monthly", "rare"),
            "status": ("active", "departing", "departed"),
        },
    ),
    "projects": PageType(
        ("name", "priority", "role", "updated"),
        {"priority": _LEVELS, "role": ("owner", "contributor", "team member", "observer")},
    ),
    "patterns": PageType(
        ("type", "updated", "decay"), {"type": ("patterns",), "decay": _SLOW_DECAY}
    ),
    "concepts": PageType(("type", "updated"), {"type": ("concept",)}),
    "goals": PageType(
        ("type", "timeframe", "updated", "decay"),
        {"type": ("goals",), "timeframe": (*_SLOW_DECAY, "long-term"), "decay": _SLOW_DECAY},
    ),
    "attention": PageType(
        ("type", "updated", "decay"), {"type": tuple(ATTENTION_DECAY), "decay": tuple(DECAY_DAYS)}
    ),
    "index": PageType(("type", "updated"), {"type": ("index",)}),
}
"""By top folder, in the order of the index's sections."""

FOLDERS = tuple(name for name in PAGE_TYPES if name != "index")
_UNTYPED = PageType((), {"decay": tuple(DECAY_DAYS)})


def kind_of(path: str) -> str:
    """The top folder in lower case, "index" for the index, and "" for other top-level files."""
    folder, slash, _ = path.lower().partition("/")
    return folder if slash else "index" if folder == "index.md" else ""


def type_of(page: Document) -> PageType:
    return PAGE_TYPES.get(kind_of(page.path), _UNTYPED)


def classify(document: Document) -> Role:
    """Tell pages from the index, the logs, and what only lies beside them."""
    name = document.name.lower()
    if not document.is_markdown or "/." in f"/{document.path}" or is_stray(document.path):
        return Role.OTHER
    if name in ("log.md", "log.archive.md"):
        return Role.LOG
    if document.path.lower() == "index.md":
        return Role.INDEX
    return Role.OTHER if name in ("index.md", "schema.md", "readme.md") else Role.PAGE
