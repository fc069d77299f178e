"""Small pieces of English."""

from collections.abc import Sequence


def counted(number: int, singular: str, plural: str = "") -> str:
    """A number with its noun, as in "1 note" and "1,200 notes"."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def named_or_counted(names: Sequence[str], noun: str) -> str:
    """One name, or else their number, as in "a.md" and "3 notes"."""
    return names[0] if len(names) == 1 else counted(len(names), noun)


def listed(names: Sequence[str], most: int = 3) -> str:
    """Some names in a sentence, as in "a, b and 4 more"."""
    shown = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most else list(names)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def clipped(text: str, width: int) -> str:
    """The text on one line, and no longer than `width`. Mask secrets before clipping."""
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"


def span_of(seconds: float) -> str:
    """A duration in the largest unit that reads naturally."""
    day = 86_400
    units = (("year", 365 * day, 2), ("month", 30 * day, 2), ("day", day, 1), ("hour", 3_600, 1))
    for unit, size, least in (*units, ("minute", 60, 1)):
        if seconds >= size * least:
            return counted(int(seconds // size), unit)
    return counted(max(int(seconds), 0), "second")


def word_set(text: str) -> frozenset[str]:
    """A list of words, written without quotes and commas."""
    return frozenset(text.split())


def short_path(path: str) -> str:
    """A path without the folders between its first and its name."""
    first, *rest = path.split("/")
    return f"{first}/…/{rest[-1]}" if len(rest) > 1 else path
