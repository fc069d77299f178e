"""What a file's name says about it, before it is read."""

import re
import unicodedata

from memclean.text.lazy_regex import lazy_regex

ARCHIVE = "archive/"
ARCHIVED_SUFFIX = ".archived"
"""Agents pick up every ".md" at any depth, so an archived file's name ends otherwise."""
NOTE_TYPES = ("feedback", "user", "project", "reference")
_TYPE = rf"(?:{'|'.join(NOTE_TYPES)})[-_ ]"
_TYPE_PREFIX = lazy_regex(_TYPE, re.IGNORECASE)
_DISTINCTIVE = lazy_regex(rf"(?i:{_TYPE})|[-_\s]*+(?:[^-_\s]++[-_\s]++){{2}}[^-_\s]")
_INDEX_NAME = lazy_regex(r"MEMORY(?:[-_.].*)?|(?i:memory|(?:.*[-_])?index|index[-_].*|toc)")
_YEAR = r"(?:19|20)\d\d"
_MONTH = (
    r"(?:0?[1-9]|1[0-2]|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
    r"|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_DATE = lazy_regex(
    rf"(?=\d{{8}}$){_YEAR}{_MONTH}{_DAY}|{_YEAR}-{_MONTH}-{_DAY}|{_YEAR}年{_MONTH}月{_DAY}日"
    rf"|(?:{_DAY}-{_MONTH}|{_MONTH}-{_DAY})-{_YEAR}"
)
_DATE_SEPARATOR = lazy_regex(r"[_.]|,? ")
_PROJECT_FOLDERS = frozenset(
    {"docs", "doc", "documentation", "src", "lib", "app", "apps", "packages", "crates", "scripts"}
    | {"tests", "test", "spec", "specs", "wiki", "adr", "rules", "skills", "drafts", "plans"}
)


def is_markdown(path: str) -> bool:
    return path.lower().endswith(".md")


def is_archived(path: str) -> bool:
    return path.lower().startswith(ARCHIVE)


def is_note_file(path: str) -> bool:
    """Whether a path names Markdown, live or archived."""
    return is_markdown(path.removesuffix(ARCHIVED_SUFFIX) if is_archived(path) else path)


def is_daily_log(name: str) -> bool:
    """Whether the file's whole name is a date, such as 2026-03-14.md or 14-Mar-2026.md."""
    return is_markdown(name) and bool(_DATE.fullmatch(_DATE_SEPARATOR.sub("-", name[:-3].lower())))


def folded_name(path: str) -> str:
    """A path in a form that is equal for names that some file system takes for one."""
    return path.lower() if path.isascii() else unicodedata.normalize("NFC", path).casefold()


def without_type(stem: str) -> str:
    prefix = _TYPE_PREFIX.match(stem)
    return stem[prefix.end() :] if prefix else stem


def name_words(stem: str) -> list[str]:
    return stem.replace("-", " ").replace("_", " ").split()


def is_distinctive(stem: str) -> bool:
    """Whether a text that holds this stem can only mean the note."""
    return _DISTINCTIVE.match(stem) is not None


def as_title(name: str) -> str:
    """A file name as words: feedback_real-db.md reads "Real db"."""
    stem = name.rpartition("/")[2]
    stem = stem[:-3] if is_markdown(stem) else stem
    title = " ".join(name_words(without_type(stem)) or [stem])
    return title[:1].upper() + title[1:]


def is_index_name(name: str) -> bool:
    return is_markdown(name) and bool(_INDEX_NAME.fullmatch(name[:-3]))


def is_project_name(path: str) -> bool:
    """Whether a path looks like the project's (docs/setup.md, README.md) and not a note's."""
    first, _, rest = path.partition("/")
    if rest:
        return first.lower() in _PROJECT_FOLDERS or first.startswith(".")
    stem = first.partition(".")[0]
    return stem.isupper() and stem.isascii() and not is_index_name(first)
