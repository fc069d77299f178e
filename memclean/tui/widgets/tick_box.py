"""A checkbox whose state can be read without colour."""

from textual.content import Content
from textual.widgets import Checkbox


class TickBox(Checkbox):
    def render(self) -> Content:
        label = Content(f"[{'x' if self.value else ' '}] {self.label.plain}")
        return label.stylize("reverse") if self.has_focus else label
