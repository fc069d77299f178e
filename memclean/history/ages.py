"""The ages of the versions of notes that memclean wrote or replaced, in `ages.json`."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import msgspec

from memclean.history import state_file
from memclean.model.age import KeptAge
from memclean.model.group import RepairGroup
from memclean.model.snapshot import digest_of
from memclean.text.file_names import is_note_file

_MOST_VERSIONS_OF_A_NOTE = 30


def read_ages(path: Path) -> list[KeptAge]:
    """Read the ages, oldest first."""
    advice = "Move it away; commits of earlier repairs then count as changes to their notes."
    ages = state_file.load(
        path, lambda content: msgspec.convert(content["ages"], list[KeptAge]), advice
    )
    return ages or []


def write_ages(path: Path, ages: Iterable[KeptAge]) -> None:
    by_note = defaultdict(list)
    for age in ages:
        by_note[age.path].append(age)
    newest = [age for some in by_note.values() for age in some[-_MOST_VERSIONS_OF_A_NOTE:]]
    state_file.save(path, {"ages": newest})


def with_group(ages: Iterable[KeptAge], group: RepairGroup) -> list[KeptAge]:
    """The ages, with those of the notes that a group writes."""
    known = {(age.path, age.digest): age for age in ages}
    for change in group.changes:
        if (digest := digest_of(change.after)) and is_note_file(change.path):
            earlier = known.pop((change.path, digest), None)
            # Without a time it is the person's own edit, and new even if they typed it before.
            if change.time is not None:
                age = earlier or KeptAge(change.path, digest, None)
                since = change.time if age.since is None else age.since
                known[change.path, digest] = msgspec.structs.replace(age, since=since)
    return list((known | {(age.path, age.digest): age for age in group.ages}).values())
