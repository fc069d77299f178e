"""What a write does to a file that its diff cannot show."""

import stat
from collections.abc import Iterable, Iterator

from memclean.model.group import Change
from memclean.model.snapshot import Snapshot
from memclean.text.wording import counted


def file_remarks(snapshot: Snapshot, changes: Iterable[Change]) -> Iterator[str]:
    for change in changes:
        if (file := snapshot.files.get(change.path)) is None:
            continue
        if file.hard_links > 1:
            others = counted(file.hard_links - 1, "other name")
            yield (
                f"{change.path} is a hard link. This breaks the link: the old text stays under "
                f"its {others}, and undo does not link them again."
            )
        if not file.mode & stat.S_IWUSR:
            fate = "removed" if change.after is None else "replaced"
            yield f"{change.path} is read-only, and is {fate} all the same."
