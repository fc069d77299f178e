"""One whole clean-up of the demo. The recording shows it, and a story test checks it."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from scripts.driver import Person


class Typed(str):
    """Words for an editor, as opposed to the name of a key."""


class Decision(NamedTuple):
    about: str
    """Text that is on the screen when it is due."""
    keys: tuple[str, ...]
    is_recorded: bool = True


_SAVE = ("ctrl+s", "y")

WALK = (
    Decision("unless the change", ("R", "y")),
    Decision("Store departures in UTC", ("space", "1")),
    # The editor shows the secret that is to go, so this one stays out of the recording.
    Decision("GitHub token", ("e", "ctrl+k", Typed("   make rollout"), *_SAVE, "y"), False),
    Decision("project_seat-holds.md", ("a", "y")),
    Decision("held to 2 workers", ("a", "y")),
    Decision("merged whole", ("a", "y")),
    Decision("first day lists work", ("a", "y")),
    Decision("need the real database", ("a", "y")),
    Decision("Small pull requests", ("a", "y"), False),
    Decision("Stop using yarn", ("A", "y")),
    Decision("already says this", ("A", "y"), False),
    Decision("SUPERSEDED", ("a", "y"), False),
    Decision(
        "Calls #212 open",
        (
            *("e", "ctrl+k", Typed("Cabin upgrades are sold at checkout."), "tab", "f7"),
            Typed("- [Cabin upgrades](project_cabins.md) — sold at checkout; no admin page yet"),
            *_SAVE,
        ),
    ),
    Decision("payments/refund.py", ("right", "a", "y"), False),
    Decision("YAML cannot read", ("a", "y"), False),
    Decision("feedback_push_approva", ("enter", "2", "enter", "y")),
)


async def steps(person: Person, decision: Decision) -> AsyncIterator[str]:
    """Make the decision, and yield each key just before it is pressed."""
    await person.until_sees(decision.about)
    for key in decision.keys:
        yield key
        await (person.type(key) if isinstance(key, Typed) else person.press(key))
