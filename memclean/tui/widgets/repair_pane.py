"""The repairs for what is under the cursor, and the diff of the chosen one."""

import asyncio
from collections.abc import Sequence
from functools import partial

from memclean.audit.run import Audit
from memclean.edits.offer import Offer
from memclean.model.errors import Refused
from memclean.tui.views.group import choices_row, effect_rows, group_rows
from memclean.tui.views.rows import Row, Rows, said, words
from memclean.tui.widgets.drawing import drawn
from memclean.tui.widgets.pager import Pager
from memclean.tui.workers import StoreThread, in_thread, run_exclusive
from memclean.workflow.preview import Preview
from memclean.workflow.proposals import offered

# A cursor that is only passing through should start no re-audit.
_PAUSE_SECONDS = 0.2


class RepairPane(Pager):
    def __init__(self, thread: StoreThread) -> None:
        super().__init__(id="repair")
        self.border_title = "Repair"
        self._thread = thread
        self._audit: Audit | None = None
        self._offers: Sequence[Offer] = ()
        self._chosen: int | None = None

    @property
    def offer(self) -> Offer | None:
        return None if self._chosen is None else self._offers[self._chosen]

    @property
    def has_choice(self) -> bool:
        """Whether there is a repair other than the chosen one."""
        return len(self._offers) > (self._chosen is not None)

    def present(
        self,
        audit: Audit,
        offers: Sequence[Offer],
        preselected: Offer | None,
        advice: Rows,
        keep_choice: bool,
    ) -> None:
        """List the offers. `advice` is shown for as long as none is chosen."""
        is_same_list = offers and audit is self._audit and list(offers) == list(self._offers)
        if is_same_list and (keep_choice or (preselected and preselected is self.offer)):
            # The findings of one batch share their repair.
            return
        before = self.offer and (self.offer.mechanism, self.offer.choice, self._chosen)
        self._audit, self._offers, self._chosen = audit, offers, None
        same = [at for at, o in enumerate(offers) if (o.mechanism, o.choice, at) == before]
        if same and keep_choice:
            self.pick(same[0])
        elif preselected:
            self.pick(offers.index(preselected))
        else:
            self.workers.cancel_node(self)
            self.styles.min_height = None
            self.set_class(bool(offers), "unchosen").set_class(not offers, "empty")
            self.show([choices_row(offers, None), *advice] if offers else advice)

    def step(self, by: int) -> None:
        if self._offers and self._chosen is None:
            self.pick(0 if by > 0 else len(self._offers) - 1)
        elif self._chosen is None or len(self._offers) < 2:
            raise Refused("there is no other repair to choose")
        else:
            self.pick((self._chosen + by) % len(self._offers))

    def pick(self, at: int) -> None:
        if self._audit and at < len(self._offers):
            self._chosen = at
            self.remove_class("unchosen", "empty")
            run_exclusive(self, "preview", partial(self._describe, self._audit, self._offers[at]))

    async def _describe(self, audit: Audit, offer: Offer) -> None:
        head: Rows = [choices_row(self._offers, self._chosen)] if len(self._offers) > 1 else []
        head.append(Row(words(offer.titled(offer.findings), "bold"), wraps=False))
        if offer.question:
            self.show([*head, said(f"Asks you: {offer.question}", "quiet")])
            return
        try:
            preview, diff = await in_thread(partial(_planned, audit, offer))
        except Refused as refusal:
            self.show([*head, said(f"Cannot be made: {refusal}", "warning", "▲ ")])
            return
        self.show([*head, *effect_rows(None), *diff])
        await asyncio.sleep(_PAUSE_SECONDS)
        effect = await self._thread.run(lambda: preview.effect)
        self.show([*head, *effect_rows(effect), *diff], keep_place=True)
        self._make_room([*head, *effect_rows(effect)[:1]])

    def _make_room(self, rows: Rows) -> None:
        """Grow until these rows show whole, so that the pane does not end in mid-sentence."""
        if width := self.scrollable_content_region.width:
            lines = (
                drawn(row() if callable(row) else row, width, self.app.console) for row in rows
            )
            self.styles.min_height = sum(map(len, lines)) + self.gutter.height


def _planned(audit: Audit, offer: Offer) -> tuple[Preview, Rows]:
    proposal = offered(offer)
    preview = Preview(proposal(audit), audit, proposal)
    return preview, group_rows(preview.group)
