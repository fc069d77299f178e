"""The rows that a `Pager` draws, and the only ways in which store text gets into them."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from rich.style import Style
from rich.text import Text

from memclean.text.lazy_regex import lazy_regex
from memclean.text.shown import shown, without_echoes
from memclean.text.visible import visible

# A row is wrapped whole, so a huge line is cut into rows of this many characters.
LONGEST_ROW = 3_000

_INLINE = lazy_regex(
    r"\*\*(?P<bold>[^*]{1,300})\*\*|`(?P<code>[^`]{1,300})`"
    r"|(?P<path>\[\[[^\[\]]{1,200}\]\]|\[[^\[\]]{1,200}\]\([^()]{1,300}\))"
)

Marks = Iterable[tuple[int, int]]


class Row(Struct, frozen=True):
    text: Text
    gutter: Text | None = None
    """Stands before the first line; the lines that wrap are indented as far."""
    fill: str = ""
    """A style for the whole width."""
    wraps: bool = True
    short: Text | None = None
    """Takes the place of a text that needs more than one line."""


class Split(Struct, frozen=True):
    left: Row | None
    right: Row | None


class Divider(Struct, frozen=True):
    title: Text


Ends = tuple[Text, Text]
"""A line of a list with text at both ends. The right keeps a third of the room if both are long."""
Drawn = Row | Split | Divider
Rows = list[Drawn | Callable[[], Drawn]]
"""A function stands for a row that is worked out when it comes into view."""

BLANK = Row(Text())


def words(text: str, style: str = "") -> Text:
    """A message, a title or a path."""
    return Text(shown(text), style)


def name_first(path: str, style: str = "") -> Text:
    """Draw a file's name before its folder, so that a narrow list cuts the folder."""
    folder, _, name = path.rpartition("/")
    return Text.assemble(words(name, style), words(folder and f"  {folder}/", "quiet"))


def quoted(line: str, marks: Marks = (), mark_style: str = "") -> Text:
    """A line of a masked document, with some spans marked."""
    line, text = without_echoes(line), Text()
    at = 0
    for start, end in marks:
        text.append(visible(line[at:start]))
        text.append(visible(line[start:end]), mark_style)
        at = end
    return text.append(visible(line[at:]))


def inline(line: str, style: str = "") -> Text:
    """Draw a line of a masked document with its bold words, code and links."""
    line, text = without_echoes(line), Text(style=style)
    at = 0
    for match in _INLINE.finditer(line):
        kind = match.lastgroup or ""
        text.append_text(quoted(line[at : match.start()]))
        text.append_text(quoted(match[kind], [(0, len(match[kind]))], kind))
        at = match.end()
    return text.append_text(quoted(line[at:]))


def pieces(line: str) -> Iterator[str]:
    return (line[at : at + LONGEST_ROW] for at in range(0, len(line) or 1, LONGEST_ROW))


def said(text: str, style: str = "", gutter: str = "") -> Row:
    return Row(words(text, style), Text(gutter, style or "quiet") if gutter else None)


def sentence(clause: str) -> str:
    """A file name keeps its case."""
    is_word = clause.partition(" ")[0].isalpha()
    return (clause[:1].upper() + clause[1:] if is_word else clause).rstrip(".") + "."


def section(title: str) -> Rows:
    return [BLANK, Divider(words(title, "heading"))]


def clickable(text: Text, action: str) -> Text:
    text.stylize(Style(meta={"action": action}))
    return text
