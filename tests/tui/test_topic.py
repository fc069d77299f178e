"""Settling a topic or a conflict."""

import pytest

from memclean.rules.duplicates.nearest import topic_of
from memclean.store.passages import store_passages
from memclean.tui.actions import settle
from tests.advisors import answering
from tests.stores import note, read_tree
from tests.tui.driver import opening, story

CLAIM = "Integration tests run against the real harbour database, never a mocked one."
FILES = {
    "MEMORY.md": (
        "- [Real database](real.md) — tests use the harbour database\n"
        "- [No mocks](mocks.md) — never mock the harbour database in integration tests\n"
        "- [Fixtures](fixtures.md) — how the harbour database is seeded\n"
    ),
    "real.md": note("Real database", f"{CLAIM}\n\n**Why:** A mock hid a broken migration."),
    "mocks.md": note("No mocks", "Mocks are out.\n\n**How to apply:** Start Postgres first."),
    "fixtures.md": note("Fixtures", "Seeds come from a script.\n\nIt takes an hour."),
}
OPPOSED = {
    "MEMORY.md": "- [A](a.md) — committing\n- [B](b.md) — committing\n",
    "a.md": note("A", "Always squash the commits before merging a branch.", type="feedback"),
    "b.md": note("B", "Never squash the commits before merging a branch.", type="feedback"),
}


async def open_pair(person, first="mocks.md", second="real.md"):
    state = person.app.state
    notes = [state.workflow.store.documents[name] for name in (first, second)]
    state.start(lambda: settle.merge(state, notes))
    await person.until_sees("Settle")
    await person.wait()


@story
async def test_two_of_three_notes_are_merged_and_the_third_is_left(store):
    root = store(FILES)
    async with opening(root) as person:
        await person.press("4", "j", "space", "space", "m")
        assert person.sees("3 real.md")
        await person.press("x", "3", "enter", "y")
    assert {"archive/mocks.md.archived", "fixtures.md", "real.md"} <= read_tree(root).keys()


@pytest.mark.parametrize(("keys", "archived"), [((), 1), (("h", "x"), 2)])
@story
async def test_only_a_note_that_says_the_same_joins_unless_another_is_brought_in(
    store, keys, archived
):
    root = store(FILES | {"mocks.md": note("No mocks", f"{CLAIM} Mocks are out.")})
    async with opening(root) as person:
        state = person.app.state
        members = [p for p in store_passages(state.workflow.store) if p.path != "MEMORY.md"]
        state.start(lambda: settle.settle(state, topic_of(state.workflow.store, members)))
        await person.until_sees("3 real.md")
        await person.press("3", "h", *keys, "enter", "y")
    files = read_tree(root)
    assert "archive/mocks.md.archived" in files
    assert sum(path.endswith(".archived") for path in files) == archived


@story
async def test_the_agent_is_asked_for_the_merge_from_the_topic_screen(store, tmp_path):
    advisor = answering(tmp_path).configure()
    async with opening(store(FILES)) as person:
        await open_pair(person)
        await person.press("2", "o", "n")
        assert person.sees("Note 2 takes")
        await person.press("ctrl+p")
        await person.type("draft the merge\n")
        await person.press("y")
        await person.until_sees("found nothing to change")
    assert "asks you to merge" in advisor.briefs[0]


@story
async def test_one_note_and_one_hook_remain(store):
    root = store(FILES)
    async with opening(root, (80, 24)) as person:
        await open_pair(person)
        assert person.sees("Start Postgres")
        assert person.sees("A mock hid a broken")
        await person.press("2")
        assert person.sees("takes 2 of 2 passages")
        await person.press("h", "space", "j", "space", "enter", "y")
    files = {path: data.decode() for path, data in read_tree(root).items()}
    assert files["real.md"].endswith("migration.\n\n**How to apply:** Start Postgres first.\n")
    assert "Mocks are out" not in files["real.md"]
    assert "archive/mocks.md.archived" in files
    assert files["MEMORY.md"].splitlines() == [
        "- [Real database](real.md) — never mock the harbour database in integration tests",
        "- [Fixtures](fixtures.md) — how the harbour database is seeded",
    ]


@story
async def test_a_passage_is_dropped_and_a_hook_written_without_a_merge(store):
    root = store(FILES)
    async with opening(root) as person:
        await open_pair(person, "fixtures.md")
        await person.press("G", "space", "w")
        await person.type("seeds come from a script\n")
        await person.press("enter", "y")
    files = read_tree(root)
    assert files["fixtures.md"].endswith(b"Seeds come from a script.\n")
    assert "(fixtures.md) — seeds come from a script\n" in files["MEMORY.md"].decode()
    assert files["real.md"] == FILES["real.md"].encode()


@story
async def test_nothing_is_chosen_for_the_person_and_a_declined_choice_is_kept(store):
    root = store(FILES)
    async with opening(root) as person:
        await open_pair(person)
        await person.press("enter")
        assert person.sees("nothing would change")
        await person.press("1", "enter", "n")
        assert person.sees("to the archive")
    assert read_tree(root) == {path: text.encode() for path, text in FILES.items()}


@story
async def test_the_note_that_stays_can_be_written_out(store):
    root = store(FILES)
    async with opening(root) as person:
        await open_pair(person)
        await person.press("2", "e", "pagedown")
        await person.type("Postgres first.")
        await person.press("ctrl+s", "y")
    assert b"Postgres first." in read_tree(root)["real.md"]
    assert "mocks.md" not in read_tree(root)


@story
async def test_a_conflict_is_settled_by_the_sentence_that_holds(store):
    root = store(OPPOSED)
    async with opening(root, (80, 24)) as person:
        await person.type("/conflict\n")
        await person.press("a", "enter")
        assert person.sees("Which sentence holds?")
        await person.press("2", "y")
    files = read_tree(root)
    assert sorted(files) == ["MEMORY.md", "archive/a.md.archived", "b.md"]
    assert files["MEMORY.md"].decode() == "- [B](b.md) — committing\n"


@story
async def test_notes_are_read_one_at_a_time_and_page_by_page(store):
    steps = "\n\n".join(f"Step {number} of the seeding." for number in range(1, 26))
    root = store({**FILES, "fixtures.md": note("Fixtures", steps)})
    async with opening(root, size=(80, 24)) as person:
        await open_pair(person, "mocks.md", "fixtures.md")
        await person.press("z")
        assert person.sees("Mocks are out.")
        assert not person.sees("2 fixtures.md")
        await person.press("l")
        assert not person.sees("1 mocks.md")
        assert not person.sees("Step 25")
        await person.press("pagedown")
        assert person.sees("Step 25")
        await person.press("escape")
        assert person.sees("1 mocks.md")
        assert person.sees("2 fixtures.md")


@story
async def test_notes_are_archived_without_a_merge(store):
    root = store(FILES)
    async with opening(root, (80, 24)) as person:
        await open_pair(person)
        await person.press("A", "A", "A")
        assert person.sees("archiving 1 note.")
        await person.press("A", "enter", "y")
    files = read_tree(root)
    assert files["archive/real.md.archived"] == FILES["real.md"].encode()
    assert files["MEMORY.md"].decode() == FILES["MEMORY.md"].splitlines(keepends=True)[2]


@story
async def test_a_column_starts_at_its_closest_passage_and_says_when_it_was_written(store):
    steps = "\n\n".join(f"Step {number} of the seeding." for number in range(1, 26))
    text = note("Fixtures", f"{steps}\n\nIntegration tests get a mocked harbour database.")
    text = text.replace("\n---", "\ncreated: 2025-01-02\nmodified: 2025-06-07\n---")
    async with opening(store({**FILES, "fixtures.md": text}), size=(80, 24)) as person:
        await open_pair(person, "real.md", "fixtures.md")
        assert person.sees("≈ Integration tests get")
        assert person.sees("≈ Integration tests run")
        assert person.sees("2025-01-02, changed 2025-06-07")


@story
async def test_the_cursor_is_where_it_was_after_a_declined_preview(store):
    root = store(FILES)
    async with opening(root) as person:
        await open_pair(person)
        await person.press("2", "j", "enter", "n", "j", "space", "enter", "y")
    text = read_tree(root)["real.md"].decode()
    assert CLAIM in text
    assert "broken migration" not in text


@pytest.mark.parametrize("key", ["w", "e"])
@story
async def test_a_note_for_the_archive_takes_no_new_words(store, key):
    async with opening(store(FILES)) as person:
        await open_pair(person)
        await person.press("l", "A", key)
        assert person.sees("goes to the archive as it is")


@story
async def test_a_written_note_can_be_undone_after_a_declined_preview(store):
    async with opening(store(FILES)) as person:
        await open_pair(person)
        await person.press("2", "e", "pagedown", "q", "z", "ctrl+s", "n", "e")
        assert person.sees("qz")
        await person.press("ctrl+z")
        assert not person.sees("qz")


@story
async def test_the_screen_says_how_to_bring_a_note_in_and_which_note_is_edited(store):
    async with opening(store(FILES), (80, 24)) as person:
        state = person.app.state
        members = [p for p in store_passages(state.workflow.store) if p.path != "MEMORY.md"]
        state.start(lambda: settle.settle(state, topic_of(state.workflow.store, members)))
        await person.until_sees("e edits note 1, fixtures.md")
        await person.press("l")
        assert person.sees("e edits note 2, mocks.md")
        await person.press("3")
        assert person.sees("go to it with l and press x.")
        await person.press("h", "x", "x")
        assert person.sees("e edits note 3, real.md")
        await person.press("e")
        assert person.sees("Write real.md")


@pytest.mark.parametrize("keys", [("2",), ("l",)])
@story
async def test_a_note_and_its_hook_are_edited_in_one_group(store, keys):
    root = store(FILES)
    async with opening(root) as person:
        await open_pair(person)
        await person.press(*keys, "e", "pagedown", "q", "z", "tab")
        await person.type(" only")
        await person.press("home", "right", "right", "right", "A", "space", "ctrl+s", "n", "e")
        assert person.sees("harbour database only")
        await person.press("ctrl+s", "y")
    files = read_tree(root)
    assert b"qz" in files["real.md"]
    line = "- [A Real database](real.md) — tests use the harbour database only\n"
    assert files["MEMORY.md"].decode().startswith(line)


@story
async def test_the_cursor_turns_the_page_too(store):
    steps = "\n\n".join(f"Step {number} of the seeding." for number in range(1, 61))
    async with opening(
        store({**FILES, "fixtures.md": note("Fixtures", steps)}), (80, 24)
    ) as person:
        await open_pair(person, "fixtures.md")
        await person.press("pagedown", "pagedown", "space")
        assert person.sees("▌✗ Step ")
        assert not person.sees("Step 1 of")


async def open_all(person):
    state = person.app.state
    members = [p for p in store_passages(state.workflow.store) if p.path != "MEMORY.md"]
    state.start(lambda: settle.settle(state, topic_of(state.workflow.store, members)))
    await person.until_sees("Settle")
    await person.wait()


@story
async def test_the_preview_says_when_a_hook_leaves_with_words_of_its_own(store):
    async with opening(store(FILES)) as person:
        await open_pair(person)
        await person.press("2", "enter")
        assert person.sees("The hook of real.md lacks what that of mocks.md said")
        assert person.sees("write the hook with w.")
        await person.press("n", "w")
        await person.type("integration tests never mock the harbour database\n")
        await person.press("enter")
        assert person.sees("Merge mocks.md into real.md")
        assert not person.sees("lacks what")


@pytest.mark.parametrize(
    "bodies",
    [
        (
            "Faktury posílej v pátek.",
            "Před nasazením vždy spusť testy databáze, jinak migrace selže.",
            "Testy databáze se pouštějí dřív, než se nasadí; migrace by jinak spadla.",
        ),
        (
            "청구서는 금요일에 보낸다.",
            "배포 전에 항상 데이터베이스 테스트를 실행한다.",
            "데이터베이스 테스트는 배포하기 앞서 꼭 돌려야 하며 빠뜨리면 장애가 난다.",
        ),
    ],
)
@story
async def test_one_key_brings_in_the_closest_note(store, bodies):
    root = store({"MEMORY.md": ""} | {f"{n}.md": b for n, b in zip("abc", bodies, strict=True)})
    async with opening(root, (80, 24)) as person:
        await open_all(person)
        await person.press("c")
        assert person.sees("Choose the note that stays first")
        await person.press("2")
        assert person.sees("c brings in the closest, note 3.")
        await person.press("c", "enter", "y")
    assert [path for path in read_tree(root) if "archive" in path] == ["archive/c.md.archived"]


@story
async def test_notes_that_do_not_fit_are_named(store):
    files = {f"{name}.md": note(name, CLAIM) for name in "abcdef"}
    async with opening(store(files | {"MEMORY.md": ""}), (80, 24)) as person:
        await open_all(person)
        assert person.sees("↓ notes 5, 6 (l)")
        await person.press("h")
        await person.until_sees("↑ notes 1, 2 (h)")
        assert not person.sees("↓ notes")
        await person.press("z")
        assert not person.sees("↑ notes")


@story
async def test_the_title_of_the_preview_says_what_happens(store):
    async with opening(store(FILES)) as person:
        await open_pair(person, "fixtures.md")
        await person.press("G", "space", "enter")
        assert person.sees("Remove 1 passage from fixtures.md")
        await person.press("n", "w")
        await person.type("seeds\n")
        await person.press("enter")
        assert person.sees("from fixtures.md, and reword 1 line of MEMORY.md")


@pytest.mark.parametrize("keys", [("w",), ("e", "tab")])
@story
async def test_a_hook_that_the_person_wrote_is_not_asked_for_again(store, keys):
    async with opening(store(FILES)) as person:
        await open_pair(person)
        await person.press("2", *keys)
        await person.type("real data")
        await person.press(*(["enter", "enter"] if keys == ("w",) else ["ctrl+s"]))
        assert person.sees("[No mocks]")
        assert person.sees("Merge mocks.md into real.md")
        assert not person.sees("lacks what")
        assert not person.sees("write the hook")


@story
async def test_what_a_merge_only_renumbers_is_not_called_dropped(store):
    steps = "1. Drain the queue.\n2. Repeat step 1 on Sundays.\n3. Phone the pilot."
    files = {
        "real.md": note("Real", "1. Lock the gate.\n\n**Why:** Boats drift."),
        "mocks.md": note("Mocks", f"{steps}\n\n**Why:** thieves come at night."),
    }
    async with opening(store(FILES | files), (120, 60)) as person:
        await open_pair(person)
        await person.press("2", "h", "G", "k", "space", "enter")
        assert person.sees("3. Repeat step 2 on Sundays.")
        assert person.sees("Thieves come")
        assert person.sees(": 3. Phone the pilot.")
        for carried in ("1. Drain", "2. Repeat", "**Why:** thieves"):
            assert not person.sees(f": {carried}")


@story
async def test_the_other_lines_are_named_by_their_title_when_out_of_sight(store):
    files = {f"{name}.md": note(name, CLAIM) for name in "abcde"}
    async with opening(store(files | {"MEMORY.md": f"- {CLAIM}\n"}), (80, 24)) as person:
        state = person.app.state
        topic = topic_of(state.workflow.store, store_passages(state.workflow.store))
        state.start(lambda: settle.settle(state, topic))
        await person.until_sees("↓ note 5 and “Other lines that load” (l)")
