"""The main tab: findings on one side, the one under the cursor and its repairs on the other."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Input

from memclean.audit.run import Audit
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.store.document import Document
from memclean.tui import flows
from memclean.tui.backstage import LISTING, latest
from memclean.tui.desk import Desk
from memclean.tui.keys import KEYS, bindings
from memclean.tui.pages.note_page import NotePage
from memclean.tui.typeahead import BROWSABLE
from memclean.tui.views.finding import other_side
from memclean.tui.views.item import advice_rows, item_rows, item_title, waits_for_threshold
from memclean.tui.views.outline import Item, Outline, item_text
from memclean.tui.views.rows import Rows, said, words
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.pager import Pager
from memclean.tui.widgets.repair_pane import RepairPane
from memclean.tui.widgets.search_box import SearchBox

_ROOMY_HEIGHT = 34
_TOP = "top"
_NOT_YET: Rows = [said("Repairs follow when the audit is done.", "quiet")]


class FindingsPage(NotePage):
    NAME = "findings"
    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Findings"])

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._outline = Outline()
        self._list = Chooser[Item](item_text, lambda i: i.key, lambda i: i.kind != "label", "list")
        self._list.border_title = "Findings"
        self._wanted: str | None = None
        """The key of the item to put the cursor on, once it is listed."""
        self._search = SearchBox("filter by rule, severity, file or words", self._list)
        self._detail = Pager("detail")
        self._repair = RepairPane(desk.backstage)
        self._described: str | None = None
        self._title = ""
        self._early: Audit | None = None
        self._is_untouched = True
        """The person has not moved the cursor, and the first audit is not yet listed."""

    def panes(self) -> Iterable[Widget]:
        yield Vertical(self._list, self._search, id="side")
        yield Vertical(self._detail, self._repair, id="main")

    async def show_review(self) -> None:
        if self.desk.reviews:
            self._early = None
        audit = self._audit
        items = await self.desk.backstage.view(partial(self._outline.items, audit))
        # The cursor starts on the most severe finding, and that may be among the later ones.
        if self._is_untouched:
            self._wanted = _TOP
        self._is_untouched &= audit is self._early
        before = self._list.current
        self._list.show(items)
        if self._wanted == _TOP:
            self._list.to_top()
        elif self._wanted:
            self._list.go_to(self._wanted)
        # Land on a finding, and not on a heading, when the item under the cursor is gone.
        current = self._list.current
        stays = self._wanted or (before and before.key)
        if current and current.is_open and current.key != stays:
            self._list.go_to(items[self._list.cursor + 1].key)
        self._wanted = None
        self._list.border_title = "Findings" + (" so far" if self._early else self._search.note)
        self._describe()
        self.set_class(self._early is not None, BROWSABLE, update=False)
        self.desk.curtain.lift()

    def show_no_review(self) -> None:
        if self.desk.early is not self._early:
            self._early = self.desk.early
            if self._early:
                self.refill()
            else:
                self._drop_early_findings()
        if not self._early:
            super().show_no_review()

    def _drop_early_findings(self) -> None:
        """Their audit was blocked."""
        self.workers.cancel_node(self)
        self._is_untouched = True
        self._list.show([])
        self.set_class(False, BROWSABLE, update=False)

    def refill(self) -> None:
        if self.desk.reviews or self._early:
            latest(self, LISTING, self.show_review)

    def forget_store(self) -> None:
        self._outline, self._wanted = Outline(), _TOP
        self._search.close()

    def clear(self) -> None:
        self._search.close()

    def on_chooser_moved(self) -> None:
        self._is_untouched = False
        self._describe()

    def on_chooser_clicked(self) -> None:
        if (item := self._list.current) and item.kind in ("rule", "more"):
            self.action_fold()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._outline.query = event.value
        if event.value:
            self._wanted = _TOP
        self.refill()

    def action_search(self) -> None:
        self.unzoom()
        self._search.open()

    def action_fold(self) -> None:
        if (item := self._list.current) and item.fold:
            self._is_untouched = False
            self._outline.unfolded[item.fold] = item.kind != "finding" and not item.is_open
            if item.kind == "finding":
                self._wanted = item.fold
            self.refill()

    def action_toggle_kept(self) -> None:
        self.desk.start(self._toggle_kept)

    def action_choose(self, by: int) -> None:
        try:
            self._repair.step(by)
        except Refused as refusal:
            self.desk.refuse(refusal)

    def action_pick(self, at: int) -> None:
        self._repair.pick(at)

    def action_apply(self) -> None:
        self.desk.start(self._apply)

    def action_keep(self) -> None:
        self.desk.start(self._keep)

    def action_merge(self) -> None:
        self.desk.start(self._merge)

    def action_since(self) -> None:
        self.start(flows.opening.show_since)

    def action_threshold(self) -> None:
        self.start(flows.settling.set_threshold)

    async def target(self, verb: str) -> tuple[Document, int] | None:
        audit, finding = self.desk.review.audit, self._finding()
        document = audit.store.documents.get(finding.path)
        if document is None:
            raise Refused(f"{finding.path} is not a file that could be read")
        if (other := other_side(audit, finding)) is None:
            return document, finding.line or 1
        side = await flows.editing.choose_side(self.desk, verb, document, other)
        lines = next(iter(finding.passages or ()), (1, 1))
        return None if side is None else ((document, other)[side], lines[side])

    def reasons(self, document: Document) -> Sequence[Finding]:
        return [self._finding()]

    def _describe(self) -> None:
        audit, item, query = self._audit, self._list.current, self._outline.query
        key = item.key if item else None
        same, self._described = key == self._described, key
        if (title := item_title(audit, item)) != self._title:
            # A new title repaints the whole pane.
            self._detail.border_title, self._title = words(title), title
        rows = partial(item_rows, audit, item, query, self.size.height < _ROOMY_HEIGHT)
        self.fill(self._detail, rows, keep_place=same)
        if self._early:
            self._repair.show(_NOT_YET)
        else:
            offers = item.offers if item else ()
            preselected = audit.preselected(item.findings, offers) if item else None
            self._repair.present(audit, offers, preselected, advice_rows(audit, item), same)
        self._repair.set_class(item is None, "unused")

    @property
    def _audit(self) -> Audit:
        return self._early or self.desk.review.audit

    def _item(self) -> Item:
        if (item := self._list.current) is None:
            raise Refused("there is no finding to act on")
        return item

    def _finding(self) -> Finding:
        if len(findings := self._item().findings) != 1:
            raise Refused("move to one finding first; Enter unfolds a rule")
        return findings[0]

    async def _apply(self) -> None:
        self.desk.review.check_writable()
        item = self._item()
        if self._repair.offer:
            await flows.deciding.take_offer(self.desk, self._repair.offer)
        elif item.offers:
            raise Refused("no repair is preselected here: choose one with ← or →")
        elif item.keep:
            raise Refused("this is kept; K reopens it")
        elif waits_for_threshold(self.desk.review.audit, item):
            await flows.settling.set_threshold(self.desk)
        elif len(item.findings) > 1:
            raise Refused("these are decided one by one: move to a finding; Enter unfolds a rule")
        else:
            raise Refused("this one needs your own words: e edits the file, K keeps it")

    async def _keep(self) -> None:
        item = self._item()
        if not item.findings:
            raise Refused("this is an offer, and not a finding")
        await (flows.settling.unkeep if item.keep else flows.settling.keep)(
            self.desk, item.findings
        )

    async def _merge(self) -> None:
        audit, finding = self.desk.review.audit, self._finding()
        if (other := other_side(audit, finding)) is None:
            raise Refused("this finding is not about a pair; the Notes tab merges any two")
        await flows.editing.merge(self.desk, audit.store.documents[finding.path], other, [finding])

    async def _toggle_kept(self) -> None:
        kept = self.desk.review.audit.kept
        if not kept and not self._outline.show_kept:
            raise Refused("no finding is kept")
        self._outline.show_kept ^= True
        self._wanted = kept[0][0].id if self._outline.show_kept else None
        self.refill()
