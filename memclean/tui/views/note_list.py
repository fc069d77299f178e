"""A file as one line of a list: its state, type, age and size, and then its name."""

from rich.text import Text

from memclean.tui.views.rows import name_first, words
from memclean.workflow.note_list import Listed

_STATE_STYLES = {"retired": "warning", "finished": "good"}


def listed_text(file: Listed) -> Text:
    state = next(iter(file.states), "")
    kind = words(file.type, "quiet")
    kind.truncate(9, overflow="ellipsis", pad=True)
    size = len(file.note.text)
    return Text.assemble(
        (f"{state:9}", _STATE_STYLES.get(state, "quiet")),
        kind,
        (f" {_age(file.days):>4} {size / 1000:>4.{size < 9_950:d}f}k  ", "quiet"),
        name_first(file.note.path, "quiet" if state == "archived" else ""),
    )


def _age(days: int | None) -> str:
    if days is None:
        return "?"
    return f"{days}d" if days < 100 else f"{days // 30}mo" if days < 730 else f"{days // 365}y"
