"""One file's way from its old bytes to its new ones, and back.

The new bytes wait in a `.new` file beside it. The file that they displace lives on as `.old` until
the group is committed, so going back takes one rename and no free space.
"""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from memclean.model.errors import Refused
from memclean.model.reserved import WORK_FILE_PREFIX
from memclean.model.snapshot import StoreFile
from memclean.system.posix import hard_link
from memclean.writer import disk
from memclean.writer.disk import Changed
from memclean.writer.revert import reverted


@dataclass(frozen=True)
class Slot:
    root: Path
    path: str
    tag: str
    """Tells its work files from all others."""
    before: StoreFile | None
    after: StoreFile | None

    @property
    def target(self) -> Path:
        return disk.inside(self.root, self.path)

    def stage(self) -> None:
        if self.after:
            like = self.target if self.before else self.target.parent
            disk.write(self._work("new"), self.after, like)

    def switch(self) -> None:
        """Raises `Changed` rather than overwrite what the preview did not show."""
        target, new, old = self.target, self._work("new"), self._work("old")
        if not self.before:
            try:
                return disk.move_to_free_name(new, target)
            except FileExistsError:
                raise Changed(self.path) from None
        self._expect_before(target)
        if not self.after:
            return os.rename(target, old)
        is_linked = hard_link(target, old)
        if not is_linked:
            disk.write(old, self.before, target)
        self._expect_before(target)
        if is_linked and not old.samefile(target):
            raise Changed(self.path)
        return os.replace(new, target)

    def verify(self) -> None:
        """A program that had the old file open may have written to it since."""
        if self.before:
            self._expect_before(self._work("old"))

    def roll_back(self) -> bool:
        """Whether there was anything to take back. `Refused`: newer work is in the way."""
        target, old = self.target, self._work("old")
        is_waiting = os.path.lexists(self._work("new"))
        if self.before and is_waiting:
            return False
        has_old = os.path.lexists(old)
        current = disk.read(target)
        if not self.before:
            return self._remove_created(current, is_waiting)
        if not self.after:
            return has_old and self._bring_back(current)
        if not has_old and (
            not current or current.data != self.after.data or current == self.before
        ):
            return False
        if not current:
            raise Refused("it has been removed since")
        if not has_old or current.data != self.after.data:
            displaced = disk.data_of(old) if has_old else self.before.data
            data = reverted(displaced or b"", self.after.data, current.data)
            mtime = self.before.mtime if data == self.before.data else None
            # By way of `.old`, so that a crash here finds the work either done or not begun.
            disk.remove(back := self._work("back"))
            disk.write(back, replace(self.before, data=data, mtime=mtime), target)
            if disk.data_of(target) != current.data:
                raise Refused("it is being written to")
            os.replace(back, old)
        os.replace(old, target)
        return True

    def clear(self) -> None:
        # `.new` goes last: an `.old` with no `.new` beside it means that the switch was made.
        for kind in ("back", "old", "new"):
            disk.remove(self._work(kind))

    def _remove_created(self, current: StoreFile | None, is_waiting: bool) -> bool:
        if not current or (is_waiting and not self._work("new").samefile(self.target)):
            return False
        if not self.after or current.data != self.after.data:
            raise Refused("it has been written to since")
        self.target.unlink()
        return True

    def _bring_back(self, current: StoreFile | None) -> bool:
        old = self._work("old")
        if not current:
            disk.move_to_free_name(old, self.target)
        elif current.data != disk.data_of(old):
            raise Refused("another file has taken its name")
        return True

    def _expect_before(self, path: Path) -> None:
        current = disk.read(path)
        if not current or replace(current, mtime=None) != (
            self.before and replace(self.before, mtime=None)
        ):
            raise Changed(self.path)

    def _work(self, kind: str) -> Path:
        return self.target.with_name(f"{WORK_FILE_PREFIX}{self.tag}.{kind}")
