"""Hefesto's backups: MEMORY.md.backup.2026-02-04T16-30-00Z."""

import re
from datetime import datetime
from itertools import count

from memclean.layouts.state.file_format import STATE_FILE, iso_time, stamp
from memclean.layouts.state.validate import validate
from memclean.store.draft import Draft
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex

_PREFIX = f"{STATE_FILE}.backup."
_NAME = lazy_regex(rf"{re.escape(_PREFIX)}([\d-]{{10}})T(\d\d)-(\d\d)-(\d\d)[\d.Z-]*")


def backup_time(path: str) -> datetime | None:
    """Read a backup's time from its name, which copying leaves alone. None for other files."""
    name = _NAME.fullmatch(path)
    return iso_time("{}T{}:{}:{}".format(*name.groups())) if name else None


def backups_of(store: Store) -> list[tuple[datetime, str]]:
    """Return each backup's time and path, newest first."""
    dated = ((when, path) for path in store.documents if (when := backup_time(path)))
    return sorted(dated, reverse=True)


def newest_sound_backup(store: Store) -> str | None:
    paths = (path for _, path in backups_of(store))
    return next((path for path in paths if store.documents[path].derived(validate).is_sound), None)


def write_backup(draft: Draft) -> str:
    """Back up the state file as it was before the draft, and return the backup's path."""
    now = stamp(draft.store.now).replace(":", "-")
    draft.stamps.append(now)
    names = (f"{_PREFIX}{now}-{number}" if number > 1 else _PREFIX + now for number in count(1))
    path = next(filter(draft.is_free, names))
    draft.copy(draft.store.snapshot.files[STATE_FILE], path)
    return path
