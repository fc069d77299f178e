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


WHOLE = f"{START} launch the heavy dinghies after dusk (the lamps are out)"


def is_cut(hook, body="A fact.", description=WHOLE):
    files = store_with(f"- [A](a.md) — {hook}\n", a=note("a", body, description=description))
    return bool(findings("index-line-cut", files))


@pytest.mark.parametrize("end", ["never", "never lau", "heavy", "(the lamps", "ahead and", "the"])
def test_a_hook_that_was_trimmed_with_no_mark_is_cut(end):
    hook = WHOLE[: WHOLE.index(end) + len(end)]
    assert is_cut(hook)
    assert is_cut(hook, WHOLE.replace("a week ", "a week\n"), "Tides")


@pytest.mark.parametrize("hook", ["run `make", 'say "stop', "tides, fares,", "mind the tides and"])
def test_an_ending_alone_can_prove_a_cut(hook):
    assert is_cut(hook)


@pytest.mark.parametrize(
    "hook",
    [
        "The slipway closes",
        "The slipway closes on spring tides, so book the crane a week ahead",
        f"{START} launch the heavy dinghies",
        f"{START} launch the heavy dinghies after dusk",
        "what the crane is for",
        "we went with plan a",
        'the 12" cleat, `(` and ``a`b``',
        "join the terms with `and`",
    ],
)
def test_a_terse_but_whole_hook_is_not_cut(hook):
    assert not is_cut(hook)


def test_a_hook_may_end_where_a_heading_of_its_note_does():
    hook = "The slipway closes on spring tides and in every gale"
    assert not is_cut(hook, f"# {hook}\n\nBoats wait outside.")
