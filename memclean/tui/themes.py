"""The dark and the light look, and the named styles that views draw with."""

import os

from rich.theme import Theme as Styles
from textual.color import Color
from textual.theme import Theme

DARK = Theme(
    name="memclean-dark",
    dark=True,
    background="#16181f",
    surface="#1d202a",
    panel="#272b38",
    foreground="#d5d9e6",
    primary="#7aa2f7",
    accent="#7dcfff",
    secondary="#bb9af7",
    success="#9ece6a",
    warning="#e5b567",
    error="#f7768e",
)
LIGHT = Theme(
    name="memclean-light",
    dark=False,
    background="#fafaf7",
    surface="#f1f1ec",
    panel="#e2e3df",
    foreground="#24292f",
    primary="#1f5fbf",
    accent="#0b6e8a",
    secondary="#7340c0",
    success="#1f7a37",
    warning="#945f00",
    error="#c4263b",
)


def preferred_theme() -> Theme:
    """MEMCLEAN_THEME, or else what the terminal says of its background."""
    background = os.environ.get("COLORFGBG", "").rpartition(";")[2]
    wanted = os.environ.get("MEMCLEAN_THEME") or ("light" if background in ("7", "15") else "")
    return LIGHT if wanted.lower() == "light" else DARK


def styles_of(theme: Theme) -> Styles:
    """Name the styles that views draw with, in the theme's colours."""

    def tint(colour: str | None, strength: float) -> str:
        return Color.parse(theme.background or "").blend(Color.parse(colour or ""), strength).hex6

    styles = {
        "critical": theme.error,
        "warning": theme.warning,
        "info": theme.primary,
        "good": theme.success,
        "quiet": tint(theme.foreground, 0.66),
        "faint": tint(theme.foreground, 0.3),
        "path": theme.accent,
        "code": theme.secondary,
        "key": f"bold {theme.primary}",
        "heading": f"bold {theme.primary}",
        "chosen": f"bold {theme.background} on {theme.primary}",
        "shaded": f"on {tint(theme.foreground, 0.1)}",
        "marked": f"on {tint(theme.warning, 0.14)}",
        "differs": f"bold on {tint(theme.warning, 0.34)}",
        "removed": f"on {tint(theme.error, 0.14)}",
        "removed.word": f"bold on {tint(theme.error, 0.38)}",
        "added": f"on {tint(theme.success, 0.13)}",
        "added.word": f"bold on {tint(theme.success, 0.34)}",
    }
    return Styles({name: str(style) for name, style in styles.items()})
