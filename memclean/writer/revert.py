"""Take one edit out of a file that has been written to since: a three-way merge by lines."""

from bisect import bisect_right
from typing import NamedTuple

from memclean.model.errors import Refused
from memclean.text.align import Run, align
from memclean.text.encoding import Decoded, decode


class _Version(NamedTuple):
    lines: list[tuple[str, str]]
    """Each as it was stored, with its line end. A missing last one is filled in."""
    texts: list[str]
    """The same lines decoded, without their ends."""
    is_ended: bool
    """Whether the last line had a line end."""
    form: tuple[str, bytes]
    """The encoding, with all single-byte ones counted as UTF-8, and the byte order mark."""


def reverted(before: bytes, after: bytes, current: bytes) -> bytes:
    """`current` without the edit that turned `before` into `after`. `Refused` if they collide.

    Unlike git's merge, it accepts newer lines right beside the edit, where an agent appends.
    """
    if current in (before, after):
        return before
    decoded = [decode(data) for data in (before, after, current)]
    if any(one.is_binary for one in decoded):
        raise Refused("it has changed since, and is not text")
    usual_end = next((end for one in decoded for _, end in one.raw_lines() if end), "\n")
    old, ours, now = (_version(one, usual_end) for one in decoded)
    if now.form[0] != ours.form[0]:
        raise Refused("it has been saved in another encoding since")
    lines = _merged(old, ours, now)
    raw = "".join(line + end for line, end in lines)
    ends_as_we_left_it = (now.texts[-1:], now.is_ended) == (ours.texts[-1:], ours.is_ended)
    if lines and not (old if ends_as_we_left_it else now).is_ended:
        raw = raw.removesuffix(lines[-1][1])
    return Decoded("", *(old if now.form == ours.form else now).form).respell(raw)


def _version(decoded: Decoded, usual_end: str) -> _Version:
    lines = decoded.raw_lines()
    is_ended = not lines[-1][0]
    lines[-1:] = [] if is_ended else [(lines[-1][0], usual_end)]
    form = (decoded.encoding if decoded.is_wide else "utf-8", decoded.bom)
    return _Version(lines, decoded.text.split("\n")[: len(lines)], is_ended, form)


def _merged(old: _Version, ours: _Version, now: _Version) -> list[tuple[str, str]]:
    since = align(ours.texts, now.texts)
    ends = [block.old.stop for block in since]
    dropped: set[int] = set()
    returning: dict[int, list[tuple[str, str]]] = {}
    for edit in align(ours.lines, old.lines):
        if edit.same:
            continue
        nearby = _touching(since, ends, edit.old)
        texts = old.texts[edit.new.start : edit.new.stop]
        if not _is_reverted(edit, nearby, texts, now):
            dropped.update(_survivors(edit, nearby))
            at = _place(edit.old.start, nearby)
            returning.setdefault(at, []).extend(old.lines[edit.new.start : edit.new.stop])
    merged = []
    for at, line in enumerate(now.lines):
        merged += returning.get(at, [])
        if at not in dropped:
            merged.append(line)
    return merged + returning.get(len(now.lines), [])


def _touching(since: list[Run], ends: list[int], span: range) -> list[Run]:
    """The blocks that overlap these lines of ours, or border on them."""
    return since[bisect_right(ends, span.start - 1) : bisect_right(ends, span.stop) + 1]


def _is_reverted(edit: Run, nearby: list[Run], texts: list[str], now: _Version) -> bool:
    """Whether somebody has put the old lines back already."""
    for block in nearby:
        if not block.same and block.old.start <= edit.old.start and edit.old.stop <= block.old.stop:
            newer = "\n".join(["", *now.texts[block.new.start : block.new.stop], ""])
            if any(texts) and "\n".join(["", *texts, ""]) in newer:
                return True
    return False


def _survivors(edit: Run, nearby: list[Run]) -> list[int]:
    """Where the lines that the edit wrote are now."""
    survivors: list[int] = []
    for block in nearby:
        shared = range(max(block.old.start, edit.old.start), min(block.old.stop, edit.old.stop))
        is_around = block.old.start < edit.old.start and edit.old.stop < block.old.stop
        if block.same:
            survivors += (at + block.new.start - block.old.start for at in shared)
        elif (shared and (block.new or edit.new)) or (is_around and block.new):
            raise Refused(
                f"the same lines have been changed since, near line {block.new.start + 1}"
            )
    return survivors


def _place(position: int, nearby: list[Run]) -> int:
    """Where old lines go back in: after the line that they followed, and before newer ones."""
    for block in nearby:
        if block.old.start < position <= block.old.stop:
            return block.new.start + position - block.old.start if block.same else block.new.stop
    return 0
