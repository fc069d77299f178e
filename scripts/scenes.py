"""The demo's main screens, each as the keys that lead to it. Pictures and SVG tests share them."""

from datetime import UTC, datetime
from typing import NamedTuple

from scripts.driver import Person

NOW = datetime(2026, 9, 15, 12, tzinfo=UTC)


class Scene(NamedTuple):
    keys: tuple[str, ...]
    shows: str
    """Text that is on the screen if the keys led where they should."""
    size: tuple[int, int] = (132, 36)


_SMALL = (80, 24)


def _to(words: str) -> tuple[str, ...]:
    """Go to the first finding with these words, with the whole list in view."""
    return ("1", "/", *words, "enter", "escape")


SCENES = {
    "changes": Scene((), "unless the change", (112, 24)),
    "opinion": Scene(_to("stored"), "need the real database"),
    "findings-light": Scene(("t", *_to("overtaken")), "Calls #212 open"),
    "findings-small": Scene(_to("workers"), "all eight", _SMALL),
    "preview-small": Scene((*_to("dangling"), "a"), "Resolves", _SMALL),
    "topic": Scene((*_to("overlap"), "enter", "2"), "stays", (120, 26)),
    "index": Scene(("2", *"j" * 17), "Call split_refund"),
    "review": Scene(("3",), "reviewed"),
    "notes": Scene(("4", "space", "space"), "marked", (132, 30)),
    "history": Scene((*_to("dangling"), *"ay", *_to("frontmatter"), *"ay5"), "What was written"),
    "stores": Scene(("6", "G"), "Repeated across projects", (112, 24)),
    "help": Scene(("1", "?"), "Nothing is written until", _SMALL),
}


async def play(scene: Scene, person: Person) -> None:
    await person.press(*scene.keys)
    if not person.sees(scene.shows):
        raise AssertionError(f"the scene does not show {scene.shows!r}:\n{person.screen}")
