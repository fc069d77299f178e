"""The lines above and below every tab."""

from collections.abc import Sequence

from rich.text import Text

from memclean.report import phrases
from memclean.store.index_load import NEAR_LIMIT, Load
from memclean.tui.keys import HELP, LEAVE_APP, TABS, Key
from memclean.tui.views.rows import clickable


def tokens_text(before: int, after: int, is_narrow: bool) -> Text:
    if not before and not after:
        return Text()
    change = Text(phrases.tokens_change(before, after), "good" if after < before else "")
    where = "" if is_narrow else " in every conversation (estimate)"
    return Text.assemble(change, (where, "quiet"))


def fitted(title: Text, room: int) -> Text:
    """Drop whole facts from the end of the title, down to the name and what is left to do."""
    while title.cell_len > room and title.plain.count(" · ") > 1:
        title = title[: title.plain.rindex(" · ")]
    return title


def load_text(load: Load | None, room: int) -> Text:
    """The fullest wording that leaves the tabs their room."""
    if load is None:
        return Text()
    brief = Text(f"{load.share:.0%} full", share_style(load.share))
    texts = (Text.assemble(("index ", "quiet"), fill) for fill in (meter_text(load), brief))
    fitting = next((text for text in texts if text.cell_len <= room), Text())
    return clickable(fitting, "app.open_tab('index')")


def meter_text(load: Load) -> Text:
    return Text(f"{phrases.meter(load.share)} {phrases.load_line(load)}", share_style(load.share))


def share_style(share: float) -> str:
    return "critical" if share > 1 else "warning" if share >= NEAR_LIMIT else "good"


def tabs_text(current: str, has_index: bool) -> Text:
    text = Text()
    for number, (name, title) in enumerate(TABS.items(), 1):
        label = Text.assemble((f" {number} ", "key"), (f"{title} ", "quiet"))
        label = label if has_index or name != "index" else Text(label.plain, "faint")
        tab = Text(label.plain, "chosen") if name == current else label
        text.append_text(clickable(tab, f"app.open_tab('{name}')"))
    return text


def hints_text(keys: Sequence[Key], width: int) -> Text:
    """Help and quit always fit; other hints give way from the end."""
    hinted = [key for key in keys if key.hint]
    fixed = [key for key in hinted if key in (HELP, LEAVE_APP)]
    others = [key for key in hinted if key not in fixed]
    while others and sum(_hint(key).cell_len for key in [*others, *fixed]) > width:
        others.pop()
    return Text.assemble(*map(_hint, [*others, *fixed]))


def _hint(key: Key) -> Text:
    action = key.action if key.action.startswith("app.") else f"screen.{key.action}"
    return clickable(Text.assemble((key.names[0], "key"), f" {key.hint}  "), action)
