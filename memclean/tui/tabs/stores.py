"""Every store on the machine, worst first."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.binding import BindingType
from textual.widget import Widget

from memclean.model.errors import Refused
from memclean.model.finding import Severity
from memclean.model.machine import CLAUDE_CODE
from memclean.report.all_stores import NO_STORES, loads_line, repeated_message
from memclean.report.phrases import SYMBOLS, size_line, with_tilde
from memclean.text.tokens import about_tokens
from memclean.tui.actions import apply, open_store
from memclean.tui.dialogs.questions import OneOf
from memclean.tui.keys import KEYS, bindings, key_for
from memclean.tui.state import AppState
from memclean.tui.tabs.tab import Tab
from memclean.tui.views.bars import meter_text, share_style
from memclean.tui.views.finding import finding_row
from memclean.tui.views.rows import Rows, said, section, words
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.pager import Pager
from memclean.tui.workers import is_running, run_exclusive
from memclean.workflow.all_stores import AuditedStore, Overview, audit_all_stores
from memclean.workflow.gain import tokens_of
from memclean.workflow.request import Request

_AGENT_WIDTH = 16
_FIGURES_WIDTH = 31
_METER_WIDTH = 26
_METER_FROM = 105
_LONGEST_LABEL = 64
_SURVEY = "survey"


class StoresTab(Tab):
    NAME = "stores"
    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Stores"])

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._list = Chooser[AuditedStore](
            self._audited_text, lambda m: m.location.root, id="stores"
        )
        self._list.border_title = "Stores on this machine"
        self._detail = Pager("store")
        self._overview: Overview | None = None

    def panes(self) -> Iterable[Widget]:
        yield from (self._list, self._detail)

    def enter(self) -> None:
        super().enter()
        self.on_chooser_moved()
        if not is_running(self.app, _SURVEY, self):
            run_exclusive(self, _SURVEY, self._survey)

    async def show_store(self) -> None:
        """The list does not depend on which store is open."""

    def show_no_store(self) -> None:
        """Nor on whether one is."""

    def on_chooser_moved(self) -> None:
        audited = self._list.current
        self._detail.border_title = words(with_tilde(audited.label) if audited else "Store")
        if self._overview and audited:
            self.fill(self._detail, partial(_audited_rows, self._overview, audited))
        else:
            self._detail.show(
                [said(NO_STORES if self._overview else "Looking for stores…", "quiet")]
            )

    def on_chooser_clicked(self, event: Chooser.Clicked) -> None:
        if event.twice:
            self.action_open_store()

    def action_open_store(self) -> None:
        self.state.start(lambda: self._open(self._audited()))

    def action_adopt(self) -> None:
        self.state.start(self._adopt)

    def _options(self) -> Request:
        """Those of the command line that are not about one store."""
        given = self.state.request
        return Request(no_sessions=given.no_sessions, now=given.now, fail_on=given.fail_on)

    def _audited(self) -> AuditedStore:
        if (audited := self._list.current) is None:
            raise Refused("no store is under the cursor")
        return audited

    async def _survey(self) -> None:
        look = partial(audit_all_stores, self._options(), self.state.progress)
        with self.state.busy("Auditing every store"):
            self._overview = await self.state.thread.run(look)
        self._list.show(self._overview.stores)
        self.on_chooser_moved()

    async def _open(self, audited: AuditedStore, adopt_from: str | None = None) -> None:
        state, root = self.state, audited.location.root
        earlier = [workflow for workflow in state.workflows if workflow.location.root == root]
        if failure := next((workflow.failure for workflow in earlier if workflow.failure), None):
            raise Refused(failure)
        # The open store keeps its transcripts, its decisions and its summary.
        if adopt_from or not earlier or earlier[-1] is not state.workflow:
            request = replace(self._options(), path=str(root), adopt_from=adopt_from)
            await open_store.open_store(state, request, audited.location)
            state.saved = None
        # The person may have turned to another tab meanwhile.
        if self.is_active:
            await self.app.run_action("open_tab('findings')")
            if not adopt_from:
                await open_store.show_changes(state)

    async def _adopt(self) -> None:
        source = self._audited()
        if source.location.kept_by != CLAUDE_CODE:
            raise Refused("only Claude Code's stores can be adopted")
        claudes = (m for m in self._list.items if m.location.kept_by == CLAUDE_CODE)
        live = [audited for audited in claudes if not audited.location.stranded]
        if not source.location.stranded or not live:
            raise Refused("adopting needs a stranded store under the cursor, and a live one")
        root = str(source.location.root)
        live.sort(key=lambda audited: not _is_successor(audited, root))
        at = await self.state.ask(
            OneOf("Adopt into which store?", [with_tilde(m.label) for m in live])
        )
        if at is None:
            return
        await self._open(live[at], adopt_from=root)
        offer = next((o for o in self.state.workflow.audit.offers if o.mechanism == "adopt"), None)
        if offer is None:
            raise Refused("this store has all of those notes already")
        await apply.take_offer(self.state, offer)

    def _audited_text(self, audited: AuditedStore) -> Text:
        width = self._list.size.width
        has_meter = width >= _METER_FROM
        figures = _AGENT_WIDTH + _FIGURES_WIDTH + _METER_WIDTH * has_meter
        room = min(max(width - 2 - figures, 20), _LONGEST_LABEL)
        label = with_tilde(audited.label)
        is_open = any(r.location.root == audited.location.root for r in self.state.workflows[-1:])
        label = label if len(label) <= room else "…" + label[1 - room :]
        text = Text.assemble(words(label, "heading" if is_open else ""))
        text.truncate(room + 1, pad=True)
        text.append(f"{audited.location.kept_by or '':{_AGENT_WIDTH}}", "quiet")
        for severity in (Severity.CRITICAL, Severity.WARNING):
            count = audited.counts[severity]
            text.append(f"{SYMBOLS[severity]} {count:<4}", severity if count else "faint")
        if audited.workflow is None or audited.location.stranded:
            return text.append("stranded" if audited.workflow else "blocked", "warning")
        text.append(f"{about_tokens(tokens_of(audited.workflow.audit)):>14} ", "quiet")
        if (load := audited.workflow.load) and has_meter:
            return text.append_text(meter_text(replace(load, cut=())))
        return text.append(f"{load.share:.0%}", share_style(load.share)) if load else text


def _is_successor(audited: AuditedStore, stranded_root: str) -> bool:
    strays = audited.workflow.store.evidence.stranded if audited.workflow else ()
    return any(stray.path == stranded_root for stray in strays)


def _audited_rows(overview: Overview, audited: AuditedStore) -> Rows:
    rows: Rows = [said(with_tilde(audited.location.root), "path")]
    if audited.workflow is None:
        return [*rows, said(audited.problem or "", "critical")]
    rows.append(said(size_line(audited.workflow.store), "quiet"))
    if loads := loads_line(audited):
        rows.append(said(loads, "quiet"))
    if why := audited.location.stranded:
        can_adopt, key = audited.location.kept_by == CLAUDE_CODE, key_for("adopt")
        cure = f" Press {key} to adopt its notes into a live store." if can_adopt else ""
        rows.append(said(f"Stranded: {why}.{cure}", "warning"))
    repeats = [r for r in overview.repeated if any(holder is audited for holder, _ in r.copies)]
    if repeats:
        rows += [
            *section("Repeated across projects"),
            *(said(repeated_message(r)) for r in repeats),
        ]
    if findings := audited.workflow.audit.findings:
        rows += [*section("Findings"), *(partial(finding_row, finding) for finding in findings)]
    return rows
