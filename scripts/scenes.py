"""The demo's main screens, each as the keys that lead to it. Pictures and SVG tests share them."""

from datetime import UTC, datetime
from typing import NamedTuple

from scripts.driver import Person

NOW = datetime(2026, 9, 15, 12, tzinfo=UTC)


class Scene(NamedTuple):
    keys: tuple[str, ...]
    shows: str
    """Text that is on the screen if the keys led where they should."""
    size: tuple[int, int] = (132, 40)


_SMALL = (80, 24)


def _to(rule: str) -> tuple[str, ...]:
    """To the rule's first finding, wherever it stands, with the whole list in view."""
    return ("/", *rule, "enter", "escape")


SCENES = {
    "findings": Scene(_to("near-duplicate"), "keep left"),
    "findings-light": Scene(("t", *_to("contradicted")), "Stop using yarn"),
    "findings-small": Scene(_to("dangling"), "retarget-link", _SMALL),
    "preview": Scene((*_to("frontmatter"), "a"), "[x] project_pets.md"),
    "preview-small": Scene((*_to("dangling"), "a"), "Resolves", _SMALL),
    "merge-editor": Scene((*_to("near-duplicate"), "m", "j", "space"), "Would drop"),
    "index": Scene(("2",), "The agent stops reading here"),
    "review": Scene(("3", *("space",) * 4), "4 of 21 reviewed", (112, 24)),
    "notes": Scene(("4", "/", *"pull", "enter", "j"), "Esc shows all", (112, 24)),
    "history": Scene((*_to("dangling"), *"ay", *_to("frontmatter"), *"ay5"), "What was written"),
    "stores": Scene(("6", "G"), "Repeated across projects", (112, 24)),
    "all-clean": Scene(("6", "G", "k", "enter"), "All clean", (112, 24)),
    "help": Scene(("?",), "Nothing is written until", _SMALL),
}


async def play(scene: Scene, person: Person) -> None:
    await person.press(*scene.keys)
    if not person.sees(scene.shows):
        raise AssertionError(f"the scene does not show {scene.shows!r}:\n{person.screen}")
