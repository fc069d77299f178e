"""The demo's main screens, each as the keys that lead to it. Pictures and SVG tests share them."""

from datetime import UTC, datetime
from typing import NamedTuple

NOW = datetime(2026, 9, 15, 12, tzinfo=UTC)

_TO_DUPLICATE = ("j",) * 15


class Scene(NamedTuple):
    keys: tuple[str, ...]
    size: tuple[int, int] = (132, 40)


SCENES = {
    "findings": Scene(_TO_DUPLICATE),
    "findings-light": Scene(("t", *("j",) * 11)),
    "findings-small": Scene(("j", "j"), (80, 24)),
    "preview": Scene(("slash", *"frontmatter", "enter", "a")),
    "preview-small": Scene(("j", "j", "a"), (80, 24)),
    "merge-editor": Scene((*_TO_DUPLICATE, "m", "j", "space")),
    "index": Scene(("2",)),
    "review": Scene(("3", *("space",) * 4)),
    "notes": Scene(("4", "slash", *"pull", "enter")),
    "history": Scene(("j", "j", "a", "y", "5")),
    "help": Scene(("question_mark",), (80, 24)),
}
