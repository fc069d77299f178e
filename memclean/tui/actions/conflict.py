"""Settle a conflict, by the sentence that holds or by editing its sides."""

from collections.abc import Collection, Sequence
from functools import partial

from rich.text import Text

from memclean.advisor.findings import opinion_behind, what_stands_of
from memclean.model.errors import Refused
from memclean.model.finding import Clue, Finding
from memclean.rules.duplicates.fixes.choose_sentence import (
    Archive,
    Extra,
    extras_of,
    holding_offer,
    sides_of,
    words_lost,
)
from memclean.text.encoding import decode
from memclean.text.wording import clipped
from memclean.tui.actions import edit, instructions
from memclean.tui.actions.apply import decide
from memclean.tui.dialogs.confirm import Batch
from memclean.tui.dialogs.editor import Editor
from memclean.tui.dialogs.sentences import WhichHolds, WhichToEdit
from memclean.tui.state import AppState
from memclean.tui.views.rows import sentence, words
from memclean.tui.widgets.tick_list import Tick
from memclean.workflow.advice import note_agreement
from memclean.workflow.preview import Preview, Proposal
from memclean.workflow.proposals import requested

_LONGEST_REMARK = 400


async def choose_sentence(state: AppState, finding: Finding) -> None:
    """Ask which side of a conflict holds and which go, and preview taking those out."""
    store = state.workflow.store
    sides = sides_of(store, finding)
    if (choice := await state.ask(WhichHolds(store, sides))) is None:
        return
    losers = choice.losers
    outside = [side for side in losers if not side.path]
    if len(outside) < len(losers):
        cut = _Cut(state, finding, choice.holds, losers)
        if not await decide(state, cut.proposal(cut.losers), cut.batch(), cut.rework):
            return
        losers = [*cut.losers, *outside]
    if finding.advisor:
        opinion = opinion_behind(store, finding)
        quotes = zip(opinion.quotes, sides, strict=True)
        agreeing = [quote for quote, side in quotes if side not in losers]
        await state.change(
            "Remembering", partial(note_agreement, state.workflow, opinion, agreeing)
        )
    await instructions.offer_editor(state, outside)


class _Cut:
    """What goes for the sentence that holds, and the person's own text for the files that lose."""

    def __init__(self, state: AppState, finding: Finding, holds: Clue, losers: list[Clue]) -> None:
        self._state, self._store = state, state.workflow.store
        self._finding, self._holds = finding, holds
        self._texts: dict[str, str] = {}
        inside = [side for side in losers if side.path]
        others = (side for side in sides_of(self._store, finding) if side.path and side != holds)
        goes: dict[Clue | Extra, bool] = {side: side in losers for side in others}
        goes.update(extras_of(self._store, finding, holds, inside).items())
        self._items = {str(at): item for at, item in enumerate(goes)}
        self._unticked = {name for name, item in self._items.items() if not goes[item]}

    @property
    def _ticked(self) -> list[Clue | Extra]:
        return [item for name, item in self._items.items() if name not in self._unticked]

    @property
    def losers(self) -> list[Clue]:
        return [item for item in self._ticked if isinstance(item, Clue)]

    def batch(self) -> Batch:
        """A tick for each sentence, description, hook and note that may go."""

        def without(unticked: Collection[str]) -> Preview:
            # In place, so that the preview after an edit starts with the same ticks.
            self._unticked.clear()
            self._unticked.update(unticked)
            return self._state.workflow.preview(self.proposal(self.losers))

        ticks = [Tick(name, self._label(item), wraps=True) for name, item in self._items.items()]
        return Batch(ticks, without, self._unticked)

    def proposal(self, losers: Sequence[Clue]) -> Proposal:
        if not losers:
            raise Refused("no sentence is ticked")
        store, finding = self._store, self._finding
        seen = [store.documents[side.path] for side in sides_of(store, finding) if side.path]
        extras = [item for item in self._ticked if not isinstance(item, Clue)]
        offer = holding_offer(store, finding, self._holds, losers, dict(self._texts), extras)
        return requested(offer, *seen)

    async def rework(self) -> Preview | None:
        """Open the result for each losing file in the editor. None if the person leaves it."""
        if not (paths := dict.fromkeys(side.path for side in self.losers if side.path)):
            return None
        shown = {path: self._texts.get(path) or await self._result(path) for path in paths}
        cut, problem = dict(shown), ""
        while True:
            for path in paths:
                sides = [side for side in self.losers if side.path == path]
                quotes = clipped(" ".join(f"“{side.text}”" for side in sides), _LONGEST_REMARK)
                remark, line = problem or f"Does not hold: {quotes}", sides[0].line or 1
                editor = Editor(f"Edit {path}", cut[path], shown[path], remark, line)
                if (text := await self._state.ask(editor)) is None:
                    return None
                shown[path] = text
            earlier = self._texts
            self._texts = earlier | {p: text for p, text in shown.items() if text != cut[p]}
            try:
                return await self._preview(self.losers)
            except Refused as refusal:
                self._texts, problem = earlier, sentence(str(refusal))

    def _label(self, item: Clue | Extra) -> Text:
        if isinstance(item, Archive):
            return words(f"Archive {item.path}, whose point this was")
        if isinstance(item, Clue):
            sides = sides_of(self._store, self._finding)
            spared = [side for side in sides if side != item and side not in self.losers]
            what = f"Take out “{words_lost(self._store, item, spared)}” "
        else:
            what = f"Take out of the {item.kind} “{item.gone}” "
        return Text.assemble(words(what), words(item.path or "", "path"))

    async def _result(self, path: str) -> str:
        """The file less its losing sentences. One that would be archived is given whole."""
        preview = await self._preview([side for side in self.losers if side.path == path])
        after = next((c.after for c in preview.group.changes if c.path == path), None)
        return self._store.documents[path].source if after is None else decode(after).text

    async def _preview(self, losers: Sequence[Clue]) -> Preview:
        state = self._state
        return await state.thread.run(partial(state.workflow.preview, self.proposal(losers)))


async def edit_conflict(state: AppState, finding: Finding, outside: bool) -> None:
    """Edit any side of a conflict, and then the other lines that its opinion still quotes."""
    store = state.workflow.store
    sides, question = sides_of(store, finding), "Edit which one?"
    opinion = opinion_behind(store, finding) if finding.advisor else None
    done: set[tuple[str | None, str]] = set()
    while sides:
        if (side := await state.ask(WhichToEdit(question, finding.message, store, sides))) is None:
            return
        if not side.path:
            await instructions.edit_side(state, side)
            return
        if not await edit.edit(state, store.documents[side.path], side.line or 1, outside):
            return
        done.add((side.path, side.text))
        store, question = state.workflow.store, "Saved. The same conflict also quotes these"
        rest = opinion and what_stands_of(store, opinion)
        sides = [s for s in sides_of(store, rest) if (s.path, s.text) not in done] if rest else []
