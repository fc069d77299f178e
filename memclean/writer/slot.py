"""One file's way from its old bytes to its new ones, and back.

The new bytes wait in a `.new` file beside it (an empty one for a removal), which is gone once the
switch is made. The displaced file lives on as `.old` until the group is committed, so going back
takes one rename and no free space. Should `.old` be lost, the saved bytes stand in for it.
"""

import os
from pathlib import Path

from msgspec import Struct

from memclean.model.errors import Refused
from memclean.model.group import time_after_edit
from memclean.model.snapshot import WORK_FILE_PREFIX, StoreFile
from memclean.system.atomic import write_new
from memclean.system.native import (
    MODE_BITS,
    hard_link,
    is_held_open,
    is_open_for_writing,
    move_to_free_name,
    remove_file,
)
from memclean.writer import disk
from memclean.writer.disk import Changed
from memclean.writer.revert import reverted


class Slot(Struct, frozen=True):
    """One file of a group, with the work files that let its switch be undone."""

    root: Path
    path: str
    tag: str
    """Tells its work files from all others."""
    before: StoreFile | None
    after: StoreFile | None

    def stage(self) -> None:
        if self.after:
            like = self._target if self.before else self._target.parent
            disk.write(self._work("new"), self.after, like)
        else:
            write_new(self._work("new"), b"")

    def switch(self) -> None:
        """Put the new file in place, or raise `Changed` if the old one is not as previewed."""
        target, new, old = self._target, self._work("new"), self._work("old")
        try:
            if not self.before:
                move_to_free_name(new, target)
            elif not self.after:
                self._expect(self.before, target)
                os.rename(target, old)
                remove_file(new)
            else:
                is_linked = hard_link(target, old)
                if not is_linked:
                    disk.write(old, self.before, like=target)
                self._expect(self.before, target)
                if is_linked and not old.samefile(target):
                    raise Changed(self.path)
                os.replace(new, target)
        except (FileExistsError, FileNotFoundError):
            raise Changed(self.path) from None
        except PermissionError:
            # Trying again here could overwrite what the program that has it open has saved since.
            if is_held_open(target, wait=False):
                raise Changed(self.path) from None
            raise

    def verify(self) -> None:
        """Raise `Changed` if a program has written to the displaced file since, or may yet."""
        if self.before:
            if is_open_for_writing(self._work("old")):
                raise Changed(self.path)
            self._expect(self.before, self._work("old"))

    def roll_back(self) -> bool:
        """Undo the switch, and return whether it was made. `Refused`: newer work is in the way."""
        if self.before and self.after:
            return not self._has("new") and self._undo_edit(self.before, self.after)
        if self.before:
            return self._undo_removal(self.before)
        return self.after is not None and self._undo_creation(self.after)

    def clear(self) -> None:
        # `.new` goes last, or the switch would seem to have been made.
        for kind in ("back", "old", "new"):
            disk.remove(self._work(kind))

    def _undo_edit(self, before: StoreFile, after: StoreFile) -> bool:
        current, displaced = disk.read(self._target), disk.read(self._work("old"))
        is_ours = current is not None and _is_same(current, after)
        if not displaced and not is_ours:
            return False
        if not current:
            raise Refused("it has been removed since")
        if not displaced or not is_ours:
            old = displaced or before
            data = reverted(old.data, after.data, current.data)
            mode = old.mode if current.mode == after.mode else current.mode
            time = old.mtime if data == old.data else time_after_edit(current, data)
            self._write_old(StoreFile(data, mode, time))
            if disk.data_of(self._target) != current.data:
                raise Refused("it is being written to")
        os.replace(self._work("old"), self._target)
        return True

    def _undo_removal(self, before: StoreFile) -> bool:
        is_there = os.path.lexists(self._target)
        if not self._has("old"):
            if is_there or self._has("new"):
                return False
            self._write_old(before)
        if not is_there:
            move_to_free_name(self._work("old"), self._target)
        elif disk.data_of(self._target) != disk.data_of(self._work("old")):
            raise Refused("another file has taken its name")
        return True

    def _undo_creation(self, after: StoreFile) -> bool:
        target = self._target
        if not target.is_file() or (self._has("new") and not self._work("new").samefile(target)):
            return False
        if disk.data_of(target) != after.data:
            raise Refused("it has been written to since")
        remove_file(target)
        return True

    def _write_old(self, file: StoreFile) -> None:
        """Write `.old` in one step, so that a crash never leaves half of it."""
        back, target = self._work("back"), self._target
        disk.remove(back)
        disk.write(back, file, like=target if self.after else target.parent)
        os.replace(back, self._work("old"))

    def _expect(self, expected: StoreFile, path: Path) -> None:
        current = disk.read(path)
        if not current or not _is_same(current, expected):
            raise Changed(self.path)

    @property
    def _target(self) -> Path:
        return disk.inside(self.root, self.path)

    def _work(self, kind: str) -> Path:
        return self._target.with_name(f"{WORK_FILE_PREFIX}{self.tag}.{kind}")

    def _has(self, kind: str) -> bool:
        return os.path.lexists(self._work(kind))


def _is_same(one: StoreFile, other: StoreFile) -> bool:
    return (one.data, one.mode & MODE_BITS) == (other.data, other.mode & MODE_BITS)
