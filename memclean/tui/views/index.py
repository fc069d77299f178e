"""The lines of the index, and the room that is left in it."""

from rich.text import Text

from memclean.report.phrases import meter
from memclean.store.index_load import Load
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import HASHES
from memclean.text.shown import without_echoes
from memclean.tui.views.bars import share_style
from memclean.tui.views.rows import LONGEST_ROW, Row, quoted

_LINK = lazy_regex(r"\[([^\[\]]{1,200})\]\([^()]{1,300}\)")


def line_text(line: str) -> Text:
    """A link shows as its title, which leaves the width to the hook."""
    line = without_echoes(line[:LONGEST_ROW])
    text, at = Text(style="heading" if HASHES.match(line) else ""), 0
    for link in _LINK.finditer(line):
        text.append_text(quoted(line[at : link.start()]))
        text.append_text(quoted(link[1], [(0, len(link[1]))], "path"))
        at = link.end()
    return text.append_text(quoted(line[at:]))


def headroom_row(load: Load) -> Row:
    limits = (("lines", load.lines, load.line_limit), ("characters", load.size, load.size_limit))
    parts = (
        Text(f"{meter(used / limit)} {used:,} of {limit:,} {unit}", share_style(used / limit))
        for unit, used, limit in limits
    )
    return Row(Text("   ").join(parts))
