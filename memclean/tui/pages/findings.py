"""The main tab: findings on one side, the one under the cursor and its repairs on the other."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Input

from memclean.audit.run import Audit
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.repairs.offer import Offer
from memclean.store.document import Document
from memclean.tui.desk import Desk
from memclean.tui.dialogs.questions import OneOf
from memclean.tui.flows import deciding, editing, opening, settling
from memclean.tui.keys import bindings
from memclean.tui.pages.note_page import NotePage
from memclean.tui.views.finding import other_side
from memclean.tui.views.item import advice_rows, item_rows, item_title
from memclean.tui.views.outline import Item, Outline, item_text
from memclean.tui.views.rows import words
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.pager import Pager
from memclean.tui.widgets.repair_pane import RepairPane
from memclean.tui.widgets.search_box import SearchBox

_ROOMY_HEIGHT = 34


class FindingsPage(NotePage):
    NAME = "findings"
    BINDINGS: ClassVar[list[BindingType]] = [*bindings("Findings"), Binding("escape", "clear")]

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._outline = Outline()
        self._list = Chooser[Item](item_text, lambda i: i.key, lambda i: i.kind != "label", "list")
        self._list.border_title = "Findings"
        self._search = SearchBox("filter by rule, severity, file or words", self._list)
        self._detail = Pager("detail")
        self._repair = RepairPane(desk.backstage)
        self._described: str | None = None

    def panes(self) -> Iterable[Widget]:
        yield Vertical(self._list, self._search, id="side")
        yield Vertical(self._detail, self._repair, id="main")

    def refill(self) -> None:
        before = self._list.current
        items = self._outline.items(self.desk.review.audit)
        self._list.show(items)
        # Land on a finding, and not on a heading, when the item under the cursor is gone.
        current = self._list.current
        if current and current.is_open and (before is None or before.key != current.key):
            self._list.go_to(items[self._list.cursor + 1].key)
        self._describe()

    def on_chooser_moved(self) -> None:
        self._describe()

    def on_chooser_clicked(self) -> None:
        if (item := self._list.current) and item.kind in ("rule", "more"):
            self.action_fold()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._outline.query = event.value
        if event.value:
            self._list.show(())
        if self.desk.reviews:
            self.refill()

    def action_search(self) -> None:
        self._search.open()

    def action_clear(self) -> None:
        if self.has_class("zooming"):
            self.action_zoom()
        else:
            self._search.close()

    def action_fold(self) -> None:
        if (item := self._list.current) and item.fold:
            self._outline.unfolded[item.fold] = item.kind != "finding" and not item.is_open
            if item.kind == "finding":
                self._list.go_to(item.fold)
            self.refill()

    def action_toggle_kept(self) -> None:
        self.desk.start(self._toggle_kept)

    def action_choose(self, by: int) -> None:
        try:
            self._repair.step(by)
        except Refused as refusal:
            self.desk.say(f"{refusal}.", "refusal")

    def action_pick(self, at: int) -> None:
        self._repair.pick(at)

    def action_apply(self) -> None:
        self.desk.start(self._apply)

    def action_keep(self) -> None:
        self.desk.start(self._keep)

    def action_merge(self) -> None:
        self.desk.start(self._merge)

    def action_since(self) -> None:
        self.start(opening.show_since)

    def action_threshold(self) -> None:
        self.start(settling.set_threshold)

    async def target(self, verb: str) -> tuple[Document, int] | None:
        audit, finding = self.desk.review.audit, self._finding()
        document = audit.store.documents.get(finding.path)
        if document is None:
            raise Refused(f"{finding.path} is not a file that could be read")
        if (other := other_side(audit, finding)) is None:
            return document, finding.line or 1
        side = await self.desk.ask(OneOf(f"{verb} which one?", [document.path, other.path]))
        lines = next(iter(finding.passages or ()), (1, 1))
        return None if side is None else ((document, other)[side], lines[side])

    def reasons(self, document: Document) -> Sequence[Finding]:
        return [self._finding()]

    def _describe(self) -> None:
        review, item = self.desk.review, self._list.current
        audit, query = review.audit, self._outline.query
        key = item.key if item else None
        same, self._described = key == self._described, key
        self._detail.border_title = words(item_title(audit, item))
        rows = partial(item_rows, audit, item, query, self.size.height < _ROOMY_HEIGHT)
        self.fill(self._detail, rows, keep_place=same)
        self._repair.set_class(item is None, "unused")
        self._repair.present(audit, _offers(audit, item), advice_rows(audit, item), same)

    def _item(self) -> Item:
        if (item := self._list.current) is None:
            raise Refused("there is no finding to act on")
        return item

    def _finding(self) -> Finding:
        if len(findings := self._item().findings) != 1:
            raise Refused("move to one finding first; Enter unfolds a rule")
        return findings[0]

    async def _apply(self) -> None:
        review, item = self.desk.review, self._item()
        self._describe()
        if self._repair.offer:
            await deciding.take_offer(self.desk, self._repair.offer)
            return
        reason = review.audit.failure or review.store.evidence.layout.read_only
        if len(item.findings) > 1 and not reason:
            raise Refused("these are decided one by one: move to a finding; Enter unfolds a rule")
        raise Refused(reason or "this one needs your own words: e edits the file, K keeps it")

    async def _keep(self) -> None:
        item = self._item()
        if not item.findings:
            raise Refused("this is an offer, and not a finding")
        await (settling.unkeep if item.keep else settling.keep)(self.desk, item.findings)

    async def _merge(self) -> None:
        audit, finding = self.desk.review.audit, self._finding()
        if (other := other_side(audit, finding)) is None:
            raise Refused("this finding is not about a pair; the Notes tab merges any two")
        await editing.merge(self.desk, audit.store.documents[finding.path], other, [finding])

    async def _toggle_kept(self) -> None:
        kept = self.desk.review.audit.kept
        if not kept and not self._outline.show_kept:
            raise Refused("no finding is kept")
        self._outline.show_kept ^= True
        self.refill()
        if self._outline.show_kept:
            self._list.go_to(kept[0][0].id)
            self._describe()


def _offers(audit: Audit, item: Item | None) -> list[Offer]:
    if item is None or item.keep or item.offer:
        return [item.offer] if item and item.offer else []
    if len(item.findings) == 1:
        return audit.offers_for(item.findings[0])
    batches = (o for finding in item.findings for o in audit.offers_for(finding) if o.is_batch)
    return list(dict.fromkeys(batches))
