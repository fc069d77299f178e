"""Bring the index under its limits by moving lines, unchanged, to second-level indexes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.repairs.entry_style import style_of
from memclean.repairs.fold.excerpt import excerpt
from memclean.repairs.fold.ranking import Claim, ranked
from memclean.repairs.fold.topics import Topic, topics_of
from memclean.repairs.fold.units import Unit, title_blocks, units_of
from memclean.repairs.offer import Offer
from memclean.repairs.second_level import pointer_line, second_level_name, write_second_level
from memclean.store.document import Document
from memclean.store.draft import Draft, folded_name
from memclean.store.entries import entries_of
from memclean.store.load import Size, comfortable_size, limit_of, size_if, size_of, usage
from memclean.store.store import Role, Store
from memclean.text.outline import Block, heading_title
from memclean.text.wording import counted, listed

_POINTERS_TITLE = "More, by topic"
_POINTER = Size(1, 150)


def fold_offer(store: Store, findings: Sequence[Finding] = ()) -> Offer:
    def plan(draft: Draft, _: Sequence[Finding]) -> None:
        if not store.index:
            raise Refused("there is no index to fold")
        fold(draft, store.index.path)

    return Offer("fold-index", "Fold the index into second-level indexes", tuple(findings), plan)


def offer_fold(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    yield fold_offer(store, findings)


def fold(draft: Draft, path: str) -> None:
    folding = _Folding(draft, draft.document(path))
    result = folding.best()
    for target, topic in result.files.items():
        write_second_level(draft, folding.index, target, topic.title, folding.text_of(topic))
    draft.write(path, result.text)
    draft.remarks += _remarks(draft.store, result, folding.claims)


@dataclass
class _Result:
    staying: list[Unit]
    files: dict[str, Topic]
    text: str
    size: Size


class _Folding:
    def __init__(self, draft: Draft, index: Document) -> None:
        self._draft = draft
        self.index = index
        self._goal = comfortable_size(draft.store.settings)
        self._units = units_of(draft.store, index)
        self.claims = {unit: claim for claim, unit in ranked(draft.store, self._units)}
        in_units = {block for unit in self._units for block in unit.blocks}
        blocks = [entry.block for entry in entries_of(index)]
        self._title = title_blocks(index)
        self._fixed = self._title | {block for block in blocks if block not in in_units}
        self._style = style_of(entries_of(index))

    def best(self) -> _Result:
        """Keeps as much as fits: each round gives up the room by which the last one missed."""
        if size_of(self.index).fits(self._goal) and Claim.PROSE not in self.claims.values():
            raise Refused("the index is already under 80% of both limits")
        room, coarseness = self._goal, 1
        while True:
            staying = self._staying(room)
            files = self._files(staying, coarseness)
            if len(files) > 1 and not self._are_few(len(files)) and coarseness < len(self._units):
                coarseness *= 2
                continue
            text = self._index_text(staying, files)
            size = size_if(self.index, text)
            if size.fits(self._goal):
                return _Result(staying, files, text, size)
            if all(self.claims[unit] is Claim.PINNED for unit in staying):
                reason = "the pinned entries leave no room" if staying else "the limits are too low"
                raise Refused(f"{reason} to get under 80% of both limits")
            used = self._cost(staying)
            over = [now - most for now, most in zip(size, self._goal, strict=True)]
            room = Size(*(u - o if o > 0 else r for u, o, r in zip(used, over, room, strict=True)))

    def text_of(self, topic: Topic) -> str:
        return excerpt(self.index, {b for unit in topic.units for b in unit.blocks} - self._title)

    def _are_few(self, pointers: int) -> bool:
        """Pointers may take a third of the index."""
        return Size(*(3 * pointers * cost for cost in _POINTER)).fits(self._goal)

    def _staying(self, room: Size) -> list[Unit]:
        """In order of claim, until one does not fit. One bulky unit does not end the list."""
        staying: list[Unit] = []
        lines = size = 0
        for unit, claim in self.claims.items():
            after = Size(lines + unit.size.lines, size + unit.size.units)
            is_bulky = not Size(*(4 * cost for cost in unit.size)).fits(self._goal)
            if claim is Claim.PINNED or (claim is not Claim.PROSE and after.fits(room)):
                staying.append(unit)
                lines, size = after
            elif not is_bulky and claim is not Claim.PROSE:
                break
        return staying

    def _cost(self, units: list[Unit]) -> Size:
        return Size(sum(u.size.lines for u in units), sum(u.size.units for u in units))

    def _files(self, staying: list[Unit], coarseness: int) -> dict[str, Topic]:
        """A topic joins the second-level index of its name, if the index still points to that."""
        store, stays = self._draft.store, set(staying)
        pointed = {t.path: t for u in staying for t in u.targets if store.role(t) is Role.SUBINDEX}
        files: dict[str, Topic] = {}
        taken: set[str] = set()
        for topic in topics_of([unit for unit in self._units if unit not in stays], coarseness):
            for path in _numbered(second_level_name(topic.title)):
                has_room = path in pointed and size_of(pointed[path]).fits(self._goal)
                if folded_name(path) not in taken and (has_room or self._draft.is_free(path)):
                    files[path] = topic
                    taken.add(folded_name(path))
                    break
        return files

    def _index_text(self, staying: list[Unit], files: dict[str, Topic]) -> str:
        index = self.index
        blocks = self._fixed.union(*(unit.blocks for unit in staying))
        pointers = [
            pointer_line(self._style, index.path, path, topic.title, topic.labels)
            for path, topic in files.items()
            if not self._draft.exists(path)
        ]
        parts = [excerpt(index, blocks)]
        if pointers:
            parts += [self._lead_in(blocks), *(f"{pointer}\n" for pointer in pointers)]
        return index.source[: index.body_start] + "".join(parts)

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


def _numbered(path: str) -> Iterator[str]:
    yield path
    yield from (f"{path[:-3]}-{number}.md" for number in count(2))


def _remarks(store: Store, result: _Result, claims: dict[Unit, Claim]) -> list[str]:
    moved = [unit for topic in result.files.values() for unit in topic.units]
    lines = counted(sum(unit.size.lines for unit in moved), "line moves", "lines move")
    remarks = [
        f"Afterwards the whole index loads: {usage(result.size, limit_of(store.settings))}.",
        f"{lines} unchanged to {listed(list(result.files))}, which the agent reads on demand.",
    ]
    if feedback := sum(claims[unit] is Claim.FEEDBACK for unit in moved):
        what = counted(feedback, "feedback entry", "feedback entries")
        remarks.append(f"There is no room for {what}: pin those that must stay.")
    return remarks
