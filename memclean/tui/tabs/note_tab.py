"""A tab on which a file is under the cursor, to edit, archive or delete."""

from collections.abc import Sequence
from functools import partial

from memclean.advisor.subject import subject_at, subject_of
from memclean.model.finding import Finding
from memclean.store.document import Document
from memclean.tui.actions import advise, edit
from memclean.tui.actions.promote import promote
from memclean.tui.tabs.tab import Tab


class NoteTab(Tab):
    async def target(self, verb: str) -> tuple[Document, int] | None:
        """The file, and the line to start at. Raises `Refused` to say why there is none."""
        raise NotImplementedError

    def reasons(self, document: Document) -> Sequence[Finding]:
        """The findings that lead a person to remove this file, for the record."""
        return ()

    def finding_here(self) -> Finding | None:
        """The one finding under the cursor, on a tab that lists findings."""
        return None

    async def edited(self, path: str) -> None:
        """Called after an edit was applied."""

    def removed(self, path: str) -> None:
        """Called after a note was archived or deleted."""

    def action_promote(self) -> None:
        self.state.start(self._promote)

    def action_edit(self) -> None:
        self.state.start(partial(self._edit, outside=False))

    def action_edit_outside(self) -> None:
        self.state.start(partial(self._edit, outside=True))

    def action_archive(self) -> None:
        self.state.start(partial(self._remove, "Archive"))

    def action_delete(self) -> None:
        self.state.start(partial(self._remove, "Delete"))

    def action_advise_here(self) -> None:
        self.state.start(self._advise_here)

    async def _advise_here(self) -> None:
        store = self.state.workflow.store
        if finding := self.finding_here():
            await advise.advise(self.state, subject_of(store, finding))
        elif target := await self.target("Ask about"):
            await advise.advise(self.state, subject_at(store, *target))

    async def _edit(self, outside: bool) -> None:
        finding = self.finding_here()
        if finding and advise.has_editable_draft(self.state.workflow, finding):
            await advise.edit_draft(self.state, finding, outside)
            return
        target = await self.target("Edit")
        if target and await edit.edit(self.state, *target, outside):
            await self.edited(target[0].path)

    async def _remove(self, verb: str) -> None:
        if target := await self.target(verb):
            remove = edit.archive if verb == "Archive" else edit.delete
            if await remove(self.state, target[0], self.reasons(target[0])):
                self.removed(target[0].path)

    async def _promote(self) -> None:
        target = await self.target("Promote")
        if target and await promote(self.state, target[0]):
            self.removed(target[0].path)
