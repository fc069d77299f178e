"""A file or folder that is there but was not read."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.store import Store


def check(store: Store) -> Iterator[Finding]:
    for path, skipped in sorted(store.snapshot.skipped.items()):
        yield FILE_SKIPPED.finding(path, f"Not read: {skipped.reason.removesuffix('.')}.")


FILE_SKIPPED = Rule(
    name="file-skipped",
    severity=Severity.WARNING,
    heading="Files that were not read",
    finds=(
        "A file or folder that memclean did not read: it is over a limit, unreadable, not a "
        "regular file, or a link that leaves the store."
    ),
    why="No rule has checked it, for secrets or anything else, and no snapshot holds it.",
    repair="Remove the cause outside memclean. It is never changed, or taken for missing.",
    check=check,
)
