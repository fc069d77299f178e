"""The main tab: findings on one side, the one under the cursor and its repairs on the other."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Input

from memclean.model.errors import Refused
from memclean.model.finding import Finding, Severity
from memclean.rules.duplicates.fixes.choose_sentence import sides_of
from memclean.store.document import Document
from memclean.tui.actions import apply, conflict, edit, keep, open_store, options, settle
from memclean.tui.actions.fold import fold
from memclean.tui.actions.shorten import complete, shorten
from memclean.tui.dialogs.questions import OneOf
from memclean.tui.keys import KEYS, Key, bindings, key_for
from memclean.tui.state import AppState
from memclean.tui.tabs.note_tab import NoteTab
from memclean.tui.views.finding import other_side
from memclean.tui.views.item import (
    advice_rows,
    asks_which_holds,
    awaited_option,
    item_rows,
    item_title,
    lists_cut_hooks,
    lists_long_hooks,
    opens_merge,
)
from memclean.tui.views.outline import Item, Outline, item_text, topic_behind
from memclean.tui.views.rows import words
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.pager import Pager
from memclean.tui.widgets.repair_pane import RepairPane
from memclean.tui.widgets.search_box import SearchBox
from memclean.tui.workers import in_thread

_ROOMY_HEIGHT = 34
_TOP = "top"


class FindingsTab(NoteTab):
    NAME = "findings"
    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Findings"])

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._outline = Outline()
        self._list = Chooser[Item](item_text, lambda i: i.key, lambda i: i.kind != "label", "list")
        self._list.border_title = "Findings"
        self._wanted: str | None = _TOP
        """The key of the item to put the cursor on, once it is listed."""
        self._search = SearchBox("filter by rule, severity, file or words", self._list)
        self._detail = Pager("detail")
        self._repair = RepairPane(state.thread)
        self._described: str | None = None
        self._asked_at: str | None = None
        """The key of the item on which the person asked for a second opinion."""

    def panes(self) -> Iterable[Widget]:
        yield Vertical(self._list, self._search, id="side")
        yield Vertical(self._detail, self._repair, id="main")

    async def show_store(self) -> None:
        audit = self.state.workflow.audit
        items = await in_thread(partial(self._outline.items, audit))
        before = self._list.current
        if not before or not before.wants_answer or before.key == self._asked_at:
            # They have waited here for an answer, or are in no decision that it would interrupt.
            self._wanted = self._wanted or self._first_new_opinion(items)
        self._listed_audit = audit
        self._list.show(items)
        if self._wanted == _TOP:
            self._list.to_top()
        elif self._wanted:
            self._list.go_to(self._wanted)
        # Land on a finding, and not on a heading, when the item under the cursor is gone.
        current = self._list.current
        stays = self._wanted or (before and before.key)
        if current and current.key != stays:
            if current.is_open:
                self._list.go_to(items[self._list.cursor + 1].key)
            if before and before.wants_answer and not self._wanted:
                self._stay_among_decisions()
        self._wanted = None
        is_done = audit.findings and all(f.severity is Severity.INFO for f in audit.findings)
        done = " · nothing left to fix" if is_done and not self._search.note else ""
        self._list.border_title = f"Findings{done}{self._search.note}"
        self._describe()

    def works_here(self, key: Key) -> bool:
        item = self._list.current
        findings = item.findings if item else ()
        is_one = len(findings) == 1
        is_topic = is_one and bool(topic_behind(findings[0]))
        works = {
            "apply": bool(item and (self._repair.offer or asks_which_holds(item)))
            or bool(item and opens_merge(self.listed_audit, item))
            or lists_cut_hooks(item)
            or lists_long_hooks(item),
            "next_finding": any(other.kind == "finding" for other in self._list.items),
            "next_repair": self._repair.has_choice,
            "fold": is_topic or bool(item and item.kind in ("rule", "more")),
            "edit": is_one,
            "advise_here": is_topic or lists_long_hooks(item),
            "keep": bool(findings),
            "merge": is_one and not is_topic and self._can_merge(findings[0]),
        }
        return works.get(key.id, super().works_here(key))

    def _can_merge(self, finding: Finding) -> bool:
        store = self.listed_audit.store
        is_offered = "merge" not in self.state.workflow.layout.withheld
        return is_offered and bool(settle.mergeable(store, settle.files_of(store, finding)))

    def forget_store(self) -> None:
        self._outline, self._wanted = Outline(), _TOP
        self._search.close()

    def clear(self) -> None:
        self._search.close()

    def on_chooser_moved(self) -> None:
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
        item = self._list.current
        if item and item.kind == "finding" and topic_behind(item.findings[0]) and not item.keep:
            self.action_merge()
        elif item and item.fold:
            self._outline.unfolded[item.fold] = item.kind != "finding" and not item.is_open
            if item.kind == "finding":
                self._wanted = item.fold
            self.refill()

    def action_next_finding(self) -> None:
        below = self._list.items[self._list.cursor + 1 :]
        if following := next(
            (item for item in below if not item.is_open and item.kind != "label"), None
        ):
            self._list.go_to(following.key)
            self._describe()

    def action_toggle_kept(self) -> None:
        self.state.start(self._toggle_kept)

    def action_choose(self, by: int) -> None:
        try:
            self._repair.step(by)
        except Refused as refusal:
            self.state.refuse(refusal)
        self.show_footer()

    def action_pick(self, at: int) -> None:
        self._repair.pick(at)

    def action_apply(self) -> None:
        self.state.start(self._apply)

    def action_keep(self) -> None:
        self.state.start(self._keep)

    def action_merge(self) -> None:
        self.state.start(self._merge)

    def action_since(self) -> None:
        self.start(open_store.show_since)

    def action_layout_options(self) -> None:
        self.start(options.set_layout_options)

    async def target(self, verb: str) -> tuple[Document, int] | None:
        audit, finding = self.state.workflow.audit, self._finding()
        document = audit.store.documents.get(finding.path)
        if document is None:
            raise Refused(f"{finding.path} is not a file that could be read")
        if (topic := topic_behind(finding)) is not None:
            places = [member.place for member in topic.members]
            at = await self.state.ask(OneOf(f"{verb} which one?", places))
            member = None if at is None else topic.members[at]
            return (audit.store.documents[member.path], member.line) if member else None
        if (other := other_side(audit, finding)) is None:
            return document, finding.line or 1
        side = await edit.choose_side(self.state, verb, document, other)
        lines = next(iter(finding.passages or ()), (1, 1))
        return None if side is None else ((document, other)[side], lines[side])

    def action_advise(self) -> None:
        self._asked_at = self._described
        super().action_advise()

    def action_advise_here(self) -> None:
        self._asked_at = self._described
        super().action_advise_here()

    def finding_here(self) -> Finding:
        return self._finding()

    def reasons(self, document: Document) -> Sequence[Finding]:
        return [self._finding()]

    def _first_new_opinion(self, items: Sequence[Item]) -> str | None:
        """Return the key of the first open opinion that the listed audit does not have."""
        audit = self.listed_audit
        known = {f.id for f in audit.findings} | {f.id for f, _ in audit.kept}
        opinions = (i for i in items if i.kind == "finding" and i.findings[0].advisor)
        return next((i.key for i in opinions if not i.keep and i.findings[0].id not in known), None)

    def _stay_among_decisions(self) -> None:
        """After a decision, go on to the next one, and round to those above before any lead."""
        items, at = self._list.items, self._list.cursor
        if following := next((i for i in (*items[at:], *items[:at]) if i.wants_answer), None):
            self._list.go_to(following.key)

    def _describe(self) -> None:
        audit, item, query = self.listed_audit, self._list.current, self._outline.query
        key = item.key if item else None
        same, self._described = key == self._described, key
        self._detail.border_title = words(item_title(audit, item))
        rows = partial(item_rows, audit, item, query, self.size.height < _ROOMY_HEIGHT)
        self.fill(self._detail, rows, keep_place=same)
        finding = item.findings[0] if item and item.kind == "finding" else None
        # A topic has a screen of its own, and a conflict a question, in place of a row of repairs.
        is_settled_apart = item and finding and (topic_behind(finding) or asks_which_holds(item))
        offers = item.offers if item and not is_settled_apart else ()
        preselected = audit.preselected(item.findings, offers) if item else None
        self._repair.present(audit, offers, preselected, advice_rows(audit, item), same)
        self._repair.set_class(item is None, "unused")
        self.set_class(
            bool(finding and (finding.passages is not None or finding.advisor or is_settled_apart)),
            "compares",
        )
        self.set_class(bool(finding and finding.advisor and preselected), "drafted")
        self.set_class(bool(item and not finding and not offers), "lists")
        self._list.call_after_refresh(self._list.scroll_to_highlight)
        self.show_footer()

    def _item(self) -> Item:
        if (item := self._list.current) is None:
            raise Refused("there is no finding to act on")
        return item

    def _finding(self) -> Finding:
        if len(findings := self._item().findings) != 1:
            raise Refused(f"move to one finding first; {key_for('fold')} unfolds a rule")
        return findings[0]

    async def _apply(self) -> None:
        self.state.workflow.check_writable()
        item = self._item()
        if (offer := self._repair.offer) and offer.mechanism == "fold-index":
            await fold(self.state, offer.findings)
        elif offer:
            await apply.take_offer(self.state, offer)
        elif item.keep:
            raise Refused(f"this is kept; {key_for('keep')} reopens it")
        elif asks_which_holds(item):
            await conflict.choose_sentence(self.state, item.findings[0])
        elif len(item.findings) == 1 and topic_behind(item.findings[0]):
            await self._merge()
        elif opens_merge(self.state.workflow.audit, item):
            await settle.merge_twins(self.state, item.findings[0])
        elif lists_cut_hooks(item):
            await complete(self.state)
        elif lists_long_hooks(item):
            await shorten(self.state)
        elif item.offers:
            raise Refused(
                f"no repair is preselected here: choose one with {key_for('next_repair')}"
            )
        elif awaited_option(self.state.workflow.audit, item):
            await options.set_layout_options(self.state)
        elif len(item.findings) > 1:
            raise Refused(f"these are decided one by one; {key_for('fold')} unfolds a rule")
        else:
            raise Refused(f"this one needs your own words: {key_for('edit')} edits the file")

    async def _edit(self, outside: bool) -> None:
        finding = self._finding()
        sides = sides_of(self.state.workflow.store, finding)
        # A pair in the store has the usual question.
        is_wider = sides[2:] or any(not side.path for side in sides)
        has_no_draft = finding.advisor and not any(o.is_default for o in self._item().offers)
        if is_wider and (has_no_draft or asks_which_holds(self._item())):
            await conflict.edit_conflict(self.state, finding, outside)
        else:
            await super()._edit(outside)

    async def _keep(self) -> None:
        item = self._item()
        if not item.findings:
            raise Refused("this is an offer, and not a finding")
        await (keep.unkeep if item.keep else keep.keep)(self.state, item.findings)

    async def _merge(self) -> None:
        audit, finding = self.state.workflow.audit, self._finding()
        if topic := topic_behind(finding):
            self._asked_at = self._described
            await settle.settle(self.state, topic, [finding])
        elif finding.passages is None:
            raise Refused("this finding is about one file; the Notes tab merges any notes")
        else:
            await settle.merge(self.state, settle.files_of(audit.store, finding), [finding])

    async def _toggle_kept(self) -> None:
        kept = self.state.workflow.audit.kept
        if not kept and not self._outline.show_kept:
            raise Refused("no finding is kept")
        self._outline.show_kept ^= True
        self._wanted = kept[0][0].id if self._outline.show_kept else None
        self.refill()
