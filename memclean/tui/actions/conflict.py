"""Settle a conflict, by the sentence that holds or by editing its sides."""

from collections.abc import Sequence
from functools import partial

from memclean.advisor.findings import opinion_behind, what_stands_of
from memclean.model.errors import Refused
from memclean.model.finding import Clue, Finding
from memclean.rules.duplicates.fixes.choose_sentence import holding_offer, sides_of
from memclean.text.encoding import decode
from memclean.text.wording import clipped
from memclean.tui.actions import edit, instructions
from memclean.tui.actions.apply import decide
from memclean.tui.dialogs.editor import Editor
from memclean.tui.dialogs.sentences import WhichHolds, WhichToEdit
from memclean.tui.state import AppState
from memclean.tui.views.rows import sentence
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
    if inside := [side for side in choice.losers if side.path]:
        cut = _Cut(state, finding, choice.holds, inside)
        if not await decide(state, cut.proposal(inside), rework=cut.rework):
            return
    if finding.advisor:
        opinion = opinion_behind(store, finding)
        quotes = zip(opinion.quotes, sides, strict=True)
        agreeing = [quote for quote, side in quotes if side not in choice.losers]
        await state.change(
            "Remembering", partial(note_agreement, state.workflow, opinion, agreeing)
        )
    await instructions.offer_editor(state, [side for side in choice.losers if not side.path])


class _Cut:
    """The losing sentences of a conflict, and the person's own text for the files that lose."""

    def __init__(self, state: AppState, finding: Finding, holds: Clue, losers: list[Clue]) -> None:
        self._state, self._store = state, state.workflow.store
        self._finding, self._holds, self._losers = finding, holds, losers
        self._texts: dict[str, str] = {}

    def proposal(self, losers: Sequence[Clue]) -> Proposal:
        sides = sides_of(self._store, self._finding)
        seen = [self._store.documents[side.path] for side in sides if side.path]
        offer = holding_offer(self._store, self._finding, self._holds, losers, dict(self._texts))
        return requested(offer, *seen)

    async def rework(self) -> Preview | None:
        """Open the result for each losing file in the editor. None if the person leaves it."""
        paths = dict.fromkeys(side.path for side in self._losers if side.path)
        shown = {path: self._texts.get(path) or await self._result(path) for path in paths}
        cut, problem = dict(shown), ""
        while True:
            for path in paths:
                sides = [side for side in self._losers if side.path == path]
                quotes = clipped(" ".join(f"“{side.text}”" for side in sides), _LONGEST_REMARK)
                remark, line = problem or f"Does not hold: {quotes}", sides[0].line or 1
                editor = Editor(f"Edit {path}", cut[path], shown[path], remark, line)
                if (text := await self._state.ask(editor)) is None:
                    return None
                shown[path] = text
            earlier = self._texts
            self._texts = earlier | {p: text for p, text in shown.items() if text != cut[p]}
            try:
                return await self._preview(self._losers)
            except Refused as refusal:
                self._texts, problem = earlier, sentence(str(refusal))

    async def _result(self, path: str) -> str:
        """The file less its losing sentences. One that would be archived is given whole."""
        preview = await self._preview([side for side in self._losers if side.path == path])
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
