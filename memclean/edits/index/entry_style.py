"""Word an index entry in the style of the entries around it."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from memclean.edits.index.hooks import first_sentence, summary_of, whole_statement
from memclean.edits.links import href, relative_path
from memclean.language.back_references import refers_back
from memclean.language.splitting import BLOCK_START
from memclean.language.terms import terms_of
from memclean.store.document import Document
from memclean.store.entries import Entry, entries_of
from memclean.store.index_load import LONG_LINE
from memclean.text.file_names import as_title
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown import tables
from memclean.text.markdown.blocks import BULLET
from memclean.text.markdown.links import find_links
from memclean.text.quotable import UNREAD
from memclean.text.secrets import MASK, find_secrets, masked
from memclean.text.splice import Splice, spliced
from memclean.text.visible import visible

SEPARATOR = lazy_regex(r"[*`]{0,3}( ?[—–:→] ?| --? | -> |：)")
_WRAP = lazy_regex(r"[*`]{0,3}$")
_SAFE_NAME = lazy_regex(r"[\w./-]+")
_FIELD_LINE = lazy_regex(r"[>*\s]{0,6}[\w ]{1,24}\**:")
_CODE = lazy_regex(r"`[^`]++`")
_BOLD = lazy_regex(
    r"(?<![A-Za-z0-9/*])(\*\*)[^\s*/](?:[^*]|\*(?!\*))*+(?<![\s/])(\*\*)(?![A-Za-z0-9/])"
)
# Outside code, the first character of whatever could still open a link or a comment.
_MARKUP = lazy_regex(r"(`[^`]++`)|\[(?=\[[^ :])|\](?=\()|<(?=!--)")
_SAMPLE = 60
_LONGEST_TITLE = 120


class Style(NamedTuple):
    """How an index writes its entries."""

    bullet: str = "- "
    wrap: str = ""
    """Bold marks or a backtick around the pointer."""
    form: str = "title"
    """A link under the note's title, a link under its file name (file), wiki, or name."""
    separator: str = " — "
    columns: int = 0
    """For a table."""
    column: int = 0
    """The one that holds the pointer."""
    folder: str = ""
    """What makes a note's path absolute."""


def style_of(entries: Sequence[Entry]) -> Style:
    """The commonest style among the last entries."""
    styles = [_style(entry) for entry in entries[-_SAMPLE:] if entry.listed]
    if not styles:
        return Style()
    usual = Counter(style._replace(separator="") for style in styles).most_common(1)[0][0]
    separators = Counter(style.separator for style in styles if style.separator)
    return usual._replace(separator=max(separators, key=separators.__getitem__, default=" — "))


def entry_line(style: Style, index: str, path: str, title: str, hook: str) -> str:
    """An index entry on one line, whatever the title and the hook hold."""
    title = as_plain_text(title)
    title = title if 0 < len(title) <= _LONGEST_TITLE else as_plain_text(as_title(masked(path)))
    title = title.translate(str.maketrans("[]", "()"))
    pointer = _pointer(style, index, path, title)
    hook = whole_statement(as_plain_text(hook)) or (title if style.form != "title" else "")
    if not style.columns:
        return style.bullet + pointer + (style.separator + hook if hook else "")
    cells = [""] * style.columns
    cells[0] = title
    cells[-2 if 1 < style.columns == style.column + 1 else -1] = hook
    cells[style.column] = pointer
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def note_line(style: Style, index: str, note: Document) -> str:
    """A note's entry, within the limit for a line if a whole statement of the note allows that."""
    line_with = partial(entry_line, style, index, note.path, title_of(note))
    hook = hook_of(note)
    line = line_with(hook)
    if len(line) <= LONG_LINE:
        return line
    hooks = [whole_statement(hook, max(0, len(hook) + LONG_LINE - len(line))), first_sentence(hook)]
    opening = _opening_of(note)
    # A note may also open with background, which would not say what it is for.
    if (
        not refers_back(opening)
        and 2 * len(terms_of(opening) & terms_of(hook)) > len(terms_of(opening)) > 2
    ):
        hooks.append(opening)
    lines = map(line_with, filter(None, hooks))
    return next((shorter for shorter in lines if len(shorter) <= LONG_LINE), line)


def title_of(note: Document) -> str:
    """A note's title: its name if that is in words, else its heading, else its file name."""
    name = note.field("name")
    if name and (" " in name or name != name.lower() or not name.isascii()):
        return name
    first = note.headings[0] if note.headings else None
    if first and not note.text[note.body_start : first.start].strip():
        peers = [heading for heading in note.headings if heading.level == first.level]
        if first.level == 1 or len(peers) == 1:
            return first.title
    return as_title(name or note.masked_stem)


def hook_of(note: Document) -> str:
    """Whole sentences of a note's description, else what it lists, else its first sentence."""
    if description := note.field("description"):
        return whole_statement(as_plain_text(description))
    entries = entries_of(note)
    if len(labels := [label_of(entry) for entry in entries if entry.is_plain]) > 1:
        return summary_of(list(map(as_plain_text, labels)), note.title)
    return _opening_of(note)


def _opening_of(note: Document) -> str:
    opening = next((e for e in entries_of(note)[:2] if e.block.kind != "heading"), None)
    if not opening or opening.block.kind != "text" or _FIELD_LINE.match(opening.text):
        return ""
    return first_sentence(as_plain_text(opening.text.replace("\n> ", " ").lstrip("> ")))


def label_of(entry: Entry) -> str:
    """What an entry is about: the words of its link, or else its own."""
    if not entry.listed:
        mark = BLOCK_START.match(entry.text)
        return entry.text[mark.end() if mark else 0 : 400].lstrip("*| ")
    link = entry.listed[0]
    is_file_name = link.label in (link.target, link.target.rpartition("/")[2])
    return as_title(link.label) if is_file_name else link.label


# A fold tries many arrangements, and words the same labels for each.
@lru_cache(maxsize=20_000)
def as_plain_text(text: str) -> str:
    """The text on one line, with nothing that links, hides what follows or is secret.

    Empty if any of it may be misread.
    """
    text = " ".join(text[:2000].split())
    if MASK * 4 in text or UNREAD in text or find_secrets(text):
        return ""
    text = _balanced(text)
    prose = _CODE.sub(lambda code: "`" * len(code[0]), text)
    marks = [Splice(*mark.span(n), "") for mark in _BOLD.finditer(prose) for n in (1, 2)]
    text = spliced(text, marks)
    prose = _CODE.sub(lambda code: "`" * len(code[0]), text)
    links = [link for link in find_links(text, prose) if not link.label.startswith((" ", ":"))]
    text = spliced(text, [Splice(link.start, link.end, link.label) for link in links])
    text = _MARKUP.sub(lambda found: found[1] or f"{found[0]} ", _balanced(text))
    return visible(text).rstrip("\\ ")


def _balanced(text: str) -> str:
    return text.replace("`", "") if text.count("`") % 2 or "``" in text else text


def _pointer(style: Style, index: str, path: str, title: str) -> str:
    name = relative_path(index, path)
    if not _SAFE_NAME.fullmatch(name):
        return f"[{title}]({style.folder}{href(index, path)})"
    whole = style.folder + name
    forms = {"wiki": f"[[{name.removesuffix('.md')}]]", "name": whole, "file": f"[{name}]({whole})"}
    return style.wrap + forms.get(style.form, f"[{title}]({whole})") + style.wrap[::-1]


def _style(entry: Entry) -> Style:
    link, text = entry.listed[0], entry.document.text
    form = link.kind if link.kind in ("wiki", "name") else "title"
    form = "file" if form == "title" and link.label == link.target else form
    wrap = _WRAP.search(entry.opening)
    closed = wrap[0] if wrap and text.startswith(wrap[0][::-1], link.end) else ""
    if entry.block.kind == "row":
        columns = max(len(tables.cell_texts(entry.text)), entry.opening.count("|"))
        return Style("", closed, form, "", columns, entry.opening.count("|") - 1)
    bullet = BULLET.match(entry.text)
    marker = re.sub(r"\d+", "1", bullet[0]) if bullet else "" if entry.is_plain else "- "
    separator = SEPARATOR.match(text, entry.listed[-1].end)
    return Style(marker, closed, form, separator[1] if separator else "")
