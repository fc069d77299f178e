"""An item of a list that takes as many lines as its width needs."""

from collections.abc import Callable

from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual


class WrappedItem(Visual):
    """`draw` gives its lines for a width."""

    def __init__(self, draw: Callable[[int], list[Strip]]) -> None:
        self._draw = draw

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return [line.apply_style(style.rich_style) for line in self._draw(width)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self._draw(width))
