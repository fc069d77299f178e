import pytest
from hypothesis import given
from hypothesis import strategies as st

from memclean.model.errors import Refused
from memclean.model.settings import Settings
from memclean.rules.index.fixes.fold_index import fates_of, fold_offer
from memclean.store.index_load import load_of
from tests.indexes import applied, audit, index_of, long_store, store_with
from tests.stores import as_bytes, groups_of, note


def index_lines(files):
    indexes = [as_bytes(data) for path, data in files.items() if path.startswith("MEMORY")]
    return {line for data in indexes for line in data.splitlines() if line.strip()}


def folded(files, **inputs):
    """Holds what every fold must keep to."""
    after = applied(files, fold_offer, **inputs)
    before_audit, after_audit = audit(files, **inputs), audit(after, **inputs)
    assert load_of(after_audit.store).share < 0.8
    assert all(b"(MEMORY-" in line for line in index_lines(files) - index_lines(after))
    assert all(
        after[p] == as_bytes(data) for p, data in files.items() if not p.startswith("MEMORY")
    )
    cured = {"index-overflow", "index-near-limit"}
    assert {f.rule for f in after_audit.findings} <= {f.rule for f in before_audit.findings} - cured
    return after


def test_an_index_with_room_is_left_alone():
    with pytest.raises(Refused, match="already under 80%"):
        applied(long_store(100), fold_offer)


def test_as_much_as_fits_stays_and_the_rest_is_one_hop_away():
    after = folded(long_store(221))
    assert len(index_of(after).splitlines()) == 159
    assert "(MEMORY-project-notes.md)" in index_of(after).splitlines()[-1]
    assert audit(after).findings == ()


def test_the_remarks_say_what_loads_afterwards():
    (group,) = groups_of(audit(long_store(221)), "fold-index")
    assert group.remarks[0].startswith("Afterwards the whole index loads: 159 of 200 lines")


def test_feedback_recent_and_pinned_entries_and_inline_facts_stay():
    files = long_store(300) | {
        "n001.md": note("n001", type="feedback"),
        "n002.md": note("n002", type="project", modified="2026-09-01"),
    }
    files["MEMORY.md"] += "- use pnpm, not npm\n"
    index = index_of(folded(files, settings=Settings(pins=frozenset({"n003.md"}))))
    assert [n for n in range(5) if f"(n00{n}.md)" in index] == [1, 2, 3]
    assert "- use pnpm, not npm\n" in index


def test_too_many_pins_are_refused():
    files = long_store(221)
    with pytest.raises(Refused, match="pinned"):
        applied(files, fold_offer, settings=Settings(pins=frozenset(files)))


def test_sections_become_files_with_a_hook_that_names_their_subjects():
    files = long_store(260)
    lines = files["MEMORY.md"].splitlines(keepends=True)
    billing = "".join(lines[:30]).replace("[N", "[Invoice rounding")
    files["MEMORY.md"] = f"# Index\n\n## Billing\n{billing}\n## Search\n{''.join(lines[30:])}"
    after = folded(files)
    assert after["MEMORY-billing.md"].decode() == f"## Billing\n{billing}"
    hook = "entries on invoice and rounding, such as: Invoice rounding 000; "
    assert f"- [Billing](MEMORY-billing.md) — {hook}" in index_of(after)


def test_pasted_prose_moves_whole_and_leaves_one_pointer():
    prose = "\n\n".join(f"Paragraph {n} explains the cache. " * 9 for n in range(32))
    after = folded(store_with(f"- [A](a.md)\n\n{prose}\n\n- [B](b.md)\n", "a", "b"))
    (new,) = (path for path in after if path.startswith("MEMORY-"))
    assert prose in after[new].decode()
    assert len(index_of(after).splitlines()) == 3


def test_a_dated_story_moves_with_its_heading_before_a_standing_one():
    facts = "Changes:\n" + "- a detail\n" * 8
    index = "".join(f"## Round {n} (2026-03-{n:02})\n{facts}\n" for n in range(1, 26))
    top = index_of(folded(store_with(f"# Index\n\n{index}## Toolchain\n{facts}")))
    assert f"## Toolchain\n{facts}" in top
    assert "## Round 25 " in top
    assert "## Round 1 " not in top


def test_moved_rows_keep_their_table_head_and_references_their_definitions():
    files = long_store(120)
    rows = "".join(f"| [N][{n}] | a hook |\n" for n in range(120))
    definitions = "".join(f"[{n}]: n{n:03}.md\n" for n in range(120))
    after = folded(files | {"MEMORY.md": f"| Note | Hook |\n|---|---|\n{rows}\n{definitions}"})
    moved = after["MEMORY-project-notes.md"].decode()
    assert "| Note | Hook |\n|---|---|\n| [N][0] |" in moved
    assert "[0]: n000.md" in moved


def test_folding_again_reuses_the_second_level_index():
    once = folded(long_store(221))
    more = long_store(280)
    new_lines = "".join(more["MEMORY.md"].splitlines(keepends=True)[221:])
    twice = folded(more | once | {"MEMORY.md": index_of(once) + new_lines})
    assert [path for path in twice if path.startswith("MEMORY-")] == ["MEMORY-project-notes.md"]
    assert index_of(twice).count("MEMORY-project-notes.md") == 1


@pytest.mark.parametrize("old", ["Fare rework", "ask Sam before reopening these"])
def test_folding_again_has_the_pointer_name_what_joined_and_loses_none_of_its_words(old):
    files = {
        "MEMORY.md": "- [Seat map](seats.md) — shipped\n"
        f"- [Past work](MEMORY-past-work.md) — {old}\n",
        "MEMORY-past-work.md": "# Past work\n\n- [Fare rework](fares.md) — shipped\n",
        "fares.md": note("Fare rework", "Done.", "project", "Fare rework shipped"),
        "seats.md": note("Seat map", "Done.", "project", "Seat map shipped"),
    }
    assert index_of(folded(files)) == f"- [Past work](MEMORY-past-work.md) — {old}; Seat map\n"


def test_line_ends_frontmatter_and_comments_are_kept():
    files = long_store(221)
    top = "---\nowner: ops\n---\n<!-- keep short -->\n"
    after = folded(files | {"MEMORY.md": (top + files["MEMORY.md"]).replace("\n", "\r\n")})
    assert index_of(after).startswith(top.replace("\n", "\r\n"))
    assert b"\n" not in after["MEMORY-project-notes.md"].replace(b"\r\n", b"")


SHAPES = [
    "- [Note {n}](n{n}.md) — a hook",
    "  - [[n{n}]]",
    "- a fact {n}\n  that wraps",
    "# Title {n}",
    "## Section {n}",
    "### Story {n} (2026-01-02)",
    "**Caption {n}**",
    "",
    "Prose {n}. " * 40,
    "| a {n} | b |\n|---|---|\n| c {n} | d |",
    "```\ncode {n}\n\nmore {n}\n```",
    "<!-- comment {n} -->",
]


@given(st.lists(st.sampled_from(SHAPES), min_size=40, max_size=120))
def test_any_index_folds_and_loses_nothing(shapes):
    lines = [shape.format(n=n) for n, shape in enumerate([*shapes, *SHAPES[:1] * 20])]
    stems = [f"n{n}" for n, line in enumerate(lines) if f"n{n}" in line]
    folded(store_with("\n".join(lines), *stems), settings=Settings(index_lines=20, index_size=2000))


def test_finished_and_retired_work_leaves_first_and_live_work_last():
    files = long_store(300) | {
        "n000.md": note("n000", type="project", description="Fare rework, in progress"),
        "n298.md": note("n298", type="project", description="Seat map shipped"),
        "n299.md": note("n299", type="feedback", superseded_by="n000"),
    }
    after = folded(files)
    stays = [n for n in (0, 1, 297, 298, 299) if f"(n{n:03}.md)" in index_of(after)]
    assert stays == [0, 297]
    assert after["MEMORY-past-work.md"].count(b"](n29") == 2
    assert "- [Past work](MEMORY-past-work.md) — N 298; N 299" in index_of(after)


def test_headings_tell_what_is_finished_and_what_is_newest():
    facts = "- a detail\n" * 8
    titles = [f"Standing {n}" for n in range(24)]
    titles += ["Old (2026-01-02)", "New (2026-03-04)", "Fares (closed 2026-03-01)"]
    titles = ["Definition of done", "Fail closed", "Seats — SUPERSEDED by Fares", *titles]
    after = folded(store_with("# Index\n\n" + "".join(f"## {t}\n{facts}\n" for t in titles)))
    stays = [t for t in titles if f"## {t}\n" in index_of(after) and "Standing" not in t]
    assert stays == ["Definition of done", "Fail closed", "New (2026-03-04)"]
    assert after["MEMORY-past-work.md"].count(b"## ") == 2


def test_finished_work_can_leave_an_index_that_has_room():
    done = {
        f"n{n:03}.md": note(f"n{n:03}", type="project", description="Shipped") for n in range(20)
    }
    assert len(index_of(folded(long_store(30) | done)).splitlines()) == 11


def test_a_choice_that_would_not_load_is_refused():
    with pytest.raises(Refused, match="would not all load"):
        applied(long_store(221), lambda store: fold_offer(store, leaving=[first_key(store)]))


def first_key(store):
    return fates_of(store, store.index)[1].key
