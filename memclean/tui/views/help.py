"""The key table as a page to read."""

from rich.text import Text

from memclean.tui.keys import KEYS, key_for
from memclean.tui.views.rows import Row, Rows, said, section


def help_rows(current: str) -> Rows:
    """The current tab's keys come first."""
    promise = f"Nothing is written until you have seen its diff and pressed {key_for('confirm')}."
    rows: Rows = [said(promise, "quiet")]
    for scope in sorted(KEYS, key=lambda scope: scope != current):
        rows += section(scope)
        rows += (
            Row(Text(key.help), Text(f"{' '.join(key.names):13}", "key")) for key in KEYS[scope]
        )
    return rows
