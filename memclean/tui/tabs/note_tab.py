"""A tab on which a file is under the cursor, to edit, archive or delete."""

from collections.abc import Sequence
from functools import partial

from memclean.model.finding import Finding
from memclean.store.document import Document
from memclean.tui.actions import edit
from memclean.tui.tabs.tab import Tab


class NoteTab(Tab):
    async def target(self, verb: str) -> tuple[Document, int] | None:
        """The file, and the line to start at. Raises `Refused` to say why there is none."""
        raise NotImplementedError

    def reasons(self, document: Document) -> Sequence[Finding]:
        """The findings that lead a person to remove this file, for the record."""
        return ()

    async def edited(self, path: str) -> None:
        """Called after an edit was applied."""

    def action_edit(self) -> None:
        self.state.start(partial(self._edit, outside=False))

    def action_edit_outside(self) -> None:
        self.state.start(partial(self._edit, outside=True))

    def action_archive(self) -> None:
        self.state.start(partial(self._remove, "Archive"))

    def action_delete(self) -> None:
        self.state.start(partial(self._remove, "Delete"))

    async def _edit(self, outside: bool) -> None:
        target = await self.target("Edit")
        if target and await edit.edit(self.state, *target, outside):
            await self.edited(target[0].path)

    async def _remove(self, verb: str) -> None:
        if target := await self.target(verb):
            remove = edit.archive if verb == "Archive" else edit.delete
            await remove(self.state, target[0], self.reasons(target[0]))
