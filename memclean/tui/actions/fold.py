"""Preview a fold of the index, with a tick for each line that leaves."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from rich.text import Text

from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.rules.index.fixes.fold_index import Fate, fates_of, fold_offer
from memclean.tui.actions.apply import decide
from memclean.tui.dialogs.confirm import Batch
from memclean.tui.state import AppState
from memclean.tui.views.index import line_text
from memclean.tui.widgets.tick_list import Tick
from memclean.tui.workers import in_thread
from memclean.workflow.preview import Preview, Proposal
from memclean.workflow.proposals import requested


async def fold(
    state: AppState, findings: Sequence[Finding] = (), ticks: Mapping[str, bool] | None = None
) -> bool:
    """`ticks` says where the person has overruled the fold already. Returns whether it was done."""
    workflow, store = state.workflow, state.workflow.store
    if (index := store.index) is None:
        raise Refused("there is no index to fold")
    firsts: dict[str, tuple[int, Fate]] = {}
    for line, fate in sorted((await in_thread(partial(fates_of, store, index))).items()):
        firsts.setdefault(fate.key, (line, fate))
    usual = {key for key, (_, fate) in firsts.items() if fate.leaves}
    leaving = {key for key in firsts if (ticks or {}).get(key, key in usual)}

    def moving(keys: set[str]) -> Proposal:
        return requested(fold_offer(store, findings, None if keys == usual else keys))

    def without(unticked: Collection[str]) -> Preview:
        return workflow.preview(moving(firsts.keys() - set(unticked)))

    items = [
        Tick(key, Text.assemble((f"{fate.reason:18} ", "quiet"), line_text(index.lines[line - 1])))
        for key, (line, fate) in sorted(firsts.items(), key=lambda pair: pair[0] not in leaving)
    ]
    return await decide(state, moving(leaving), Batch(items, without, firsts.keys() - leaving))
