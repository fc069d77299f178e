"""A note in the archive that an agent can still pick up."""

from collections.abc import Iterator

from memclean.edits.removal import offer_rename_archived
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.links.reach import own_archive
from memclean.store.store import Role, Store


def check(store: Store) -> Iterator[Finding]:
    notes = [d for d in store.having(Role.ARCHIVED) if d.is_markdown and d.stem.lower() != "readme"]
    in_use = own_archive(store) if notes else set()
    for note in notes:
        if note.path not in in_use:
            message = "Its name ends in .md, so an agent that lists sub-folders still finds it."
            yield ARCHIVE_EXPOSED.finding(note.path, message)


ARCHIVE_EXPOSED = Rule(
    name="archive-exposed",
    severity=Severity.INFO,
    heading="Archived, but still in reach",
    finds="A file under archive/ whose name ends in .md. Files and folders there that an index "
    "leads to are your own archive, and are left alone.",
    why="Several agents list every Markdown file at any depth, and take it for a live memory.",
    repair="Rename it to end in .archived. Links to it become plain words.",
    check=check,
    planners=(offer_rename_archived,),
    is_one_row=True,
)
