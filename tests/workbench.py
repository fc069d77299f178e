"""A store on the disk with its history and writer, for tests of writing."""

import os
import stat

from memclean.history.history import History
from memclean.model.group import Change, RepairGroup
from memclean.model.snapshot import Scope
from memclean.sources.folder import read_folder
from memclean.text.diff import group_id
from memclean.writer.undo import plan_undo
from memclean.writer.writer import Applied, Writer
from tests.stores import NOW, as_bytes, write_tree


class Workbench:
    """Each use of `history` or `writer` is a fresh object, as in a new run."""

    def __init__(self, root, files=None):
        self.root = root if files is None else write_tree(root, files)

    @property
    def history(self):
        return History(self.root)

    @property
    def writer(self):
        return Writer(self.root, self.history)

    def read(self):
        return read_folder(self.root, Scope())

    def take(self, now=NOW):
        return self.history.take(self.read(), "review", now)

    def group(self, files, **fields):
        """The group that gives these paths these contents; None removes one."""
        snapshot = self.read()
        changes = tuple(Change(p, snapshot.data(p), as_bytes(data)) for p, data in files.items())
        return RepairGroup(group_id(changes), "edit", "Tidy up", changes, **fields)

    def attempt(self, group, **options):
        return self.writer.apply(group, self.read(), NOW, **options)

    def apply(self, group):
        result = self.attempt(self.group(group) if isinstance(group, dict) else group)
        assert isinstance(result, Applied), result
        return result.entry

    def plan_undo(self):
        return plan_undo(self.history, self.read())

    def undo(self):
        return self.apply(self.plan_undo())

    def append(self, path, text):
        with (self.root / path).open("ab") as file:
            file.write(as_bytes(text))

    def state(self):
        """Every name in the folder, hidden ones too, with its mode and bytes."""
        return {
            path.relative_to(self.root).as_posix(): (
                stat.S_IMODE(path.lstat().st_mode),
                os.readlink(path) if path.is_symlink() else path.is_file() and path.read_bytes(),
            )
            for path in self.root.rglob("*")
        }
