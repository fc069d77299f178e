"""A text editor that neither shows raw, nor alters, any odd character of a file."""

from textual.widgets import TextArea

from memclean.text.lazy_regex import lazy_regex
from memclean.text.visible import UNSEEN

_TO_SPELL = lazy_regex(rf"(?!\n)(?:{UNSEEN.pattern}|⟦(?=U\+))")
_SPELLED = lazy_regex(r"⟦U\+((?:10|[0-9A-F])?[0-9A-F]{4})⟧")


class SourceArea(TextArea):
    """Control and invisible characters stand as ⟦U+200B⟧, where they can be seen and deleted."""

    def __init__(self, source: str) -> None:
        super().__init__(_spelled(source), soft_wrap=True, show_line_numbers=True, compact=True)

    def on_resize(self) -> None:
        # Textual wraps the text anew, but repaints it only if the number of rows has changed.
        self.call_after_refresh(self.refresh)

    @property
    def source(self) -> str:
        return _SPELLED.sub(lambda match: chr(int(match[1], 16)), self.text)

    def resume(self, earlier: "SourceArea") -> None:
        """Take over its cursor and its edits. What has changed since is one more edit."""
        source = self.source
        self.load_text(earlier.text)
        self.history = earlier.history
        self.history.checkpoint()
        if source != earlier.source:
            self.replace_source(source)
        self.selection = earlier.selection

    def replace_source(self, source: str) -> None:
        """As one edit, which can be undone."""
        self.replace(_spelled(source), (0, 0), self.document.end)


class HookArea(SourceArea):
    """A framed field for one index line, as high as its text."""

    def __init__(self, source: str = "") -> None:
        super().__init__(source)
        self.compact = self.show_line_numbers = self.highlight_cursor_line = False

    # Home, End, ^u and ^k take the whole line, not the row that it was wrapped into.
    def get_cursor_line_start_location(self, smart_home: bool = False) -> tuple[int, int]:
        return self.cursor_location[0], 0

    def get_cursor_line_end_location(self) -> tuple[int, int]:
        row = self.cursor_location[0]
        return row, len(self.document[row])


def _spelled(source: str) -> str:
    return _TO_SPELL.sub(lambda match: f"⟦U+{ord(match[0]):04X}⟧", source)
