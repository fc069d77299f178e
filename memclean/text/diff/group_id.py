"""The id that confirms a group."""

from collections.abc import Iterable, Mapping, Sequence

from memclean.model.group import Change
from memclean.model.snapshot import short_digest
from memclean.text.diff.lines import changed_lines


def group_id(
    changes: Iterable[Change], stamps: Sequence[str] = (), appended: Mapping[str, str] | None = None
) -> str:
    """A digest of the paths and of the lines removed and added, clock stamps aside.

    It outlives edits elsewhere in the same files, and confirms only what was shown.
    """

    def unstamped(text: str) -> str:
        for stamp in sorted(stamps, key=len, reverse=True):
            text = text.replace(stamp, "\1")
        return text

    parts = []
    for change in sorted(changes, key=lambda change: change.path):
        if appended and change.path in appended:
            parts += [change.path, unstamped(appended[change.path])]
            continue
        removed, added = changed_lines(change)
        existence = f"{change.before is None} {change.after is None}"
        parts += [unstamped(change.path), existence, "".join(removed), unstamped("".join(added))]
    return short_digest(*parts)
