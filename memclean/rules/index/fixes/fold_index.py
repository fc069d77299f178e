"""Bring the index under its limits by moving lines, unchanged, to second-level indexes."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from memclean.edits.index.entry_style import style_of
from memclean.edits.index.hook_lines import hook_in, hook_span, is_rewritable, with_hook
from memclean.edits.index.second_level import (
    excerpt,
    extended_hook,
    pointer_line,
    second_level_name,
    write_second_level,
)
from memclean.edits.offer import Offer
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.rules.index.fixes.fold.ranking import SPENT, Priority, priorities_of, ranked
from memclean.rules.index.fixes.fold.topics import FoldTopic, fold_topics, spent_topics
from memclean.rules.index.fixes.fold.units import Unit, title_blocks, units_of
from memclean.store.document import Document
from memclean.store.draft import Draft, numbered_names
from memclean.store.entries import entries_of
from memclean.store.index_load import Size, comfortable_size, limit_of, size_if, size_of, usage
from memclean.store.store import Role, Store
from memclean.text.file_names import folded_name
from memclean.text.markdown.blocks import Block, heading_title
from memclean.text.wording import clipped, counted, listed

_POINTERS_TITLE = "More, by topic"
_POINTER = Size(1, 300)
_LEAVING = (*SPENT, Priority.PROSE)


class Fate(NamedTuple):
    """What a fold would do with a line of the index."""

    key: str
    """The same for lines that stay or leave as one."""
    leaves: bool
    reason: str


def fold_offer(
    store: Store, findings: Sequence[Finding] = (), leaving: Collection[str] | None = None
) -> Offer:
    """Offer to fold the index. `leaving` is a person's own choice, as keys of `fates_of`."""

    def plan(draft: Draft, _: Sequence[Finding]) -> None:
        if not draft.store.index:
            raise Refused("there is no index to fold")
        fold(draft, draft.store.index.path, leaving)

    return Offer("fold-index", "Fold the index into second-level indexes", tuple(findings), plan)


def offer_fold(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    yield fold_offer(store, findings)


def fates_of(store: Store, index: Document) -> dict[int, Fate]:
    """Say what a fold would do with each line of the index.

    By line number. Where no fold is called for, or possible, nothing leaves.
    """
    folding = _Folding(Draft(store), index)
    try:
        moved = set(folding.best().moved)
    except Refused:
        moved = set()
    return {
        line: Fate(unit.key, unit in moved, priority.value)
        for unit, priority in folding.priorities.items()
        for block in filter(None, [unit.story, *(entry.block for entry in unit.entries)])
        for line in range(index.line_at(block.start), index.line_at(block.end) + 1)
    }


def fold(draft: Draft, path: str, leaving: Collection[str] | None = None) -> None:
    folding = _Folding(draft, draft.document(path))
    result = folding.best() if leaving is None else folding.chosen(leaving)
    for target, topic in result.files.items():
        write_second_level(draft, folding.index, target, topic.title, folding.text_of(topic))
    draft.write(path, result.text)
    draft.remarks += _remarks(draft.store, result, folding.priorities)


class _Result(Struct):
    files: dict[str, FoldTopic]
    text: str
    size: Size

    @property
    def moved(self) -> list[Unit]:
        return [unit for topic in self.files.values() for unit in topic.units]


class _Folding:
    def __init__(self, draft: Draft, index: Document) -> None:
        self._draft = draft
        self.index = index
        self._goal = comfortable_size(draft.store.settings)
        self._coarseness = 1
        """Doubled until the second-level indexes are few enough."""
        self._units = units_of(draft.store, index)
        self.priorities = priorities_of(draft.store, self._units)
        in_units = {block for unit in self._units for block in unit.blocks}
        blocks = [entry.block for entry in entries_of(index)]
        self._title = title_blocks(index)
        self._fixed = self._title | {block for block in blocks if block not in in_units}
        self._style = style_of(entries_of(index))

    def chosen(self, leaving: Collection[str]) -> _Result:
        """Moves these units and no others."""
        result = self._attempt([unit for unit in self._units if unit.key not in leaving])
        if not result.files:
            raise Refused("no line is ticked to leave")
        if not result.size.fits(limit := limit_of(self._draft.store.settings)):
            raise Refused(f"what stays would not all load: {usage(result.size, limit)}")
        return result

    def best(self) -> _Result:
        """Keeps as many units as fit, in the order of their priorities."""
        if (size := size_of(self.index)).fits(self._goal):
            lean = self._attempt(
                [u for u, priority in self.priorities.items() if priority not in _LEAVING]
            )
            if lean.files and lean.size.units < size.units and lean.size.fits(self._goal):
                return lean
            raise Refused("the index is already under 80% of both limits")
        pinned = [unit for unit, priority in self.priorities.items() if priority is Priority.PINNED]
        hopeful = list(self._hopeful())
        best = self._attempt(pinned)
        while not best.size.fits(self._goal) or not self._are_few(len(best.files)):
            if self._coarseness > len(self.index.lines):
                break
            self._coarseness *= 2
            best = self._attempt(pinned)
        if not best.size.fits(self._goal):
            reason = "the pinned entries leave no room" if pinned else "the limits are too low"
            raise Refused(f"{reason} to get under 80% of both limits")
        fitting, too_many = 0, len(hopeful) + 1
        while too_many - fitting > 1:
            middle = (fitting + too_many) // 2
            attempt = self._attempt(pinned + hopeful[:middle])
            if attempt.size.fits(self._goal):
                best, fitting = attempt, middle
            else:
                too_many = middle
        return best

    def text_of(self, topic: FoldTopic) -> str:
        return excerpt(self.index, {b for unit in topic.units for b in unit.blocks} - self._title)

    def _hopeful(self) -> Iterator[Unit]:
        """Besides those that always move, so does a unit that would crowd out many others."""
        free = {u: c for u, c in self.priorities.items() if c not in (Priority.PINNED, *_LEAVING)}
        units = ranked(self._draft.store, free)
        slim = (u for u in units if Size(*(4 * cost for cost in u.size)).fits(self._goal))
        return islice(slim, self._goal.lines)

    def _attempt(self, staying: list[Unit]) -> _Result:
        files = self._files(staying)
        text = self._index_text(staying, files)
        return _Result(files, text, size_if(self.index, text))

    def _are_few(self, pointers: int) -> bool:
        """Pointers may take a third of the index."""
        return pointers <= 1 or Size(*(3 * pointers * cost for cost in _POINTER)).fits(self._goal)

    def _files(self, staying: list[Unit]) -> dict[str, FoldTopic]:
        """A topic joins the second-level index of its name, if the index still points to that."""
        store, stays = self._draft.store, set(staying)
        pointed = {t.path: t for u in staying for t in u.targets if store.role(t) is Role.SUBINDEX}
        files: dict[str, FoldTopic] = {}
        taken: set[str] = set()
        untried: dict[str, Iterator[str]] = {}
        moving = [unit for unit in self._units if unit not in stays]
        topics = fold_topics(
            [u for u in moving if self.priorities[u] not in SPENT], self._coarseness
        )
        topics += spent_topics([u for u in moving if self.priorities[u] in SPENT], self._coarseness)
        for topic in topics:
            name = second_level_name(topic.title)
            # Many topics may have one title, and each goes on counting where the last stopped.
            for path in untried.setdefault(name, numbered_names(name)):
                has_room = path in pointed and size_of(pointed[path]).fits(self._goal)
                if folded_name(path) not in taken and (has_room or self._draft.is_free(path)):
                    files[path] = topic
                    taken.add(folded_name(path))
                    break
        return files

    def _index_text(self, staying: list[Unit], files: dict[str, FoldTopic]) -> str:
        index = self.index
        blocks = self._fixed.union(*(unit.blocks for unit in staying))
        pointers = [
            pointer_line(self._style, index.path, path, topic.title, topic.labels)
            for path, topic in files.items()
            if not self._draft.exists(path)
        ]
        parts = [self._with_new_hooks(excerpt(index, blocks), staying, files)]
        if pointers:
            parts += [self._lead_in(blocks), *(f"{pointer}\n" for pointer in pointers)]
        return index.source[: index.body_start] + "".join(parts)

    def _with_new_hooks(self, text: str, staying: list[Unit], files: dict[str, FoldTopic]) -> str:
        """Have the pointer to a second-level index say what now joins it."""
        for unit in staying:
            behind = unit.targets[0] if len(unit.targets) == 1 else None
            if (
                behind
                and behind.path in files
                and hook_span(entry := unit.first)
                and is_rewritable(entry)
            ):
                topic = files[behind.path]
                hook = extended_hook(hook_in(entry), behind, topic.title, topic.labels)
                text = text.replace(entry.text, with_hook(entry, hook), 1)
        return text

    def _lead_in(self, blocks: set[Block]) -> str:
        """What goes between the last line that stays and the new pointers."""
        last = max(blocks, key=lambda block: block.start, default=None)
        if last is None:
            return ""
        heading = last if last.kind == "heading" else last.heading
        is_own = heading and heading_title(self.index.text, heading) == _POINTERS_TITLE
        if heading and heading not in self._title and not is_own:
            return f"\n## {_POINTERS_TITLE}\n\n"
        return "" if last.kind == "item" else "\n"


def _remarks(store: Store, result: _Result, priorities: dict[Unit, Priority]) -> list[str]:
    moved = result.moved
    lines = counted(sum(unit.size.lines for unit in moved), "line moves", "lines move")
    remarks = [
        f"Afterwards the whole index loads: {usage(result.size, limit_of(store.settings))}.",
        f"{lines} unchanged to {listed(list(result.files))}, which the agent reads on demand.",
    ]
    for priority in (*SPENT, Priority.FEEDBACK, Priority.LIVE, Priority.NEWEST):
        if labels := [clipped(unit.label, 40) for unit in moved if priorities[unit] is priority]:
            why = (
                f"as {priority.value}" if priority in SPENT else f"although it is {priority.value}"
            )
            remarks.append(f"Leaves {why}: {listed(labels, 2)}.")
    return remarks
