"""Hooks that are cut off, and entries that have run together."""

import pytest

from tests.indexes import audit, findings, index_of, store_with
from tests.stores import note, repaired

START = "The slipway closes on spring tides, so book the crane a week ahead and never"
A, B = "- [A](a.md) — tides", "- [B](b.md) — fares"


@pytest.mark.parametrize(
    "hook",
    [
        START,
        "tides and more…",
        f"{START} on Monday, Tuesday, …",
        f"{START} skip go test ./...",
        f"{START} say “later…”",
        f"{START} answer with well...",
    ],
)
def test_a_hook_that_trails_off_by_choice_is_not_cut(hook):
    files = store_with(f"- [A](a.md) — {hook}\n", a=note("a", "Do never answer with well..."))
    assert not findings("index-line-cut", files)


def test_cut_hooks_make_one_finding():
    index = f"# Index\r\n- [A](a.md) — {START} …\r\n- b.md — {START} lau... \r\n"
    [finding] = findings("index-line-cut", store_with(index, "a", "b"))
    assert finding.message.startswith("2 hooks break off")
    assert [clue.line for clue in finding.evidence] == [2, 3]


@pytest.mark.parametrize(
    "line",
    [
        "- [A](a.md), [B](b.md) — both",
        "- [A](a.md) - [B](b.md) - both",
        "- [A](a.md) — tides · [B](b.md) — fares",
        "- [A](a.md) — tides -- [B](b.md) — fares",
        "- [A](a.md) — the pre- [B](b.md) era",
        "* [A](a.md) — *see* [B](b.md) — fares",
        f"{A}\n  {B}",
    ],
)
def test_a_line_may_hold_several_links(line):
    assert not findings("index-line-joined", store_with(f"{line}\n", "a", "b"))


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "lines",
    [(A, B), (A, B, "- [C](c.md)"), ("* a.md — tides.", "* b.md — fares"), (f"  {A}", f"  {B}")],
)
def test_entries_that_ran_together_are_split(lines, end):
    files = store_with(f"# Index{end}{''.join(lines)}{end}", "a", "b", "c")
    after = repaired(audit(files), "split-line")
    assert index_of(after) == end.join(["# Index", *lines, ""])
    assert not findings("index-line-joined", after)
