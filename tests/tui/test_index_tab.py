from tests.indexes import long_store
from tests.stores import note, read_tree
from tests.tui.driver import opening, story

DETAIL = "The harbour master posts the closing hours on the board by the gate a week ahead"
TIDES = note("Tides", f"Spring tides close the slipway. {DETAIL}.", description="Mind the tides")
FILES = {"MEMORY.md": "- [Tides](tides.md) — Mind the tides\n", "tides.md": TIDES}
LONG = {
    "MEMORY.md": f"- [Tides](tides.md) — Spring tides close the slipway. {DETAIL}, {DETAIL}\n"
    f"- [Fares](fares.md) — children travel free, {'and that is so ' * 9}\n",
    "tides.md": TIDES,
    "fares.md": note("Fares", "Children under five travel free."),
}


@story
async def test_the_note_is_shown_behind_its_line(store):
    async with opening(store(FILES), size=(80, 24)) as person:
        await person.press("2")
        assert person.sees("Spring tides close the slipway.")


@story
async def test_a_new_description_takes_the_hook_along_in_one_group(store):
    root = store(FILES)
    async with opening(root) as person:
        await person.press("2", "enter", "down", "down", "end")
        assert person.sees("Its hook · MEMORY.md:1")
        await person.type(" in March")
        await person.press("ctrl+s")
        assert read_tree(root)["MEMORY.md"].endswith(b"Mind the tides\n")
        await person.press("y")
        assert [d.group.paths for d in person.workflow.decisions] == [["tides.md", "MEMORY.md"]]
    assert read_tree(root)["MEMORY.md"].endswith(b"Mind the tides in March\n")


@story
async def test_the_hook_is_reworded_from_another_tab_and_survives_a_no(store):
    root = store(FILES)
    async with opening(root) as person:
        await person.press("3", "e", "tab")
        await person.type(" always")
        await person.press("ctrl+s", "n", "ctrl+s", "y")
    assert read_tree(root)["MEMORY.md"].endswith(b"Mind the tides always\n")
    assert read_tree(root)["tides.md"].decode() == TIDES


@story
async def test_long_hooks_are_shortened_one_after_another_as_one_group(store):
    root = store(LONG)
    async with opening(root, size=(80, 24)) as person:
        await person.press("2", "s")
        assert person.sees("Long hook 1 of 2")
        await person.press("enter")
        await person.type("under five is free\n")
        assert person.sees("Reword 2 hooks")
        await person.press("n")
        assert person.sees("under five is free")
        await person.press("enter", "y")
    assert read_tree(root)["MEMORY.md"].decode() == (
        "- [Tides](tides.md) — Spring tides close the slipway\n"
        "- [Fares](fares.md) — under five is free\n"
    )


@story
async def test_one_key_clears_a_hook_that_wraps(store):
    hook = " ".join(["the slipway closes on spring tides"] * 5)
    root = store({"MEMORY.md": f"- [Tides](tides.md) — {hook}\n", "tides.md": TIDES})
    async with opening(root, size=(80, 24)) as person:
        await person.press("2", "s", "end", "ctrl+u")
        await person.type("mind the tides\n")
        await person.press("y")
    assert read_tree(root)["MEMORY.md"].decode() == "- [Tides](tides.md) — mind the tides\n"


@story
async def test_a_suggestion_that_was_not_taken_is_not_written(store):
    async with opening(store(LONG)) as person:
        await person.press("2", "s", "ctrl+s")
        assert person.sees("Nothing changed.")


@story
async def test_lines_are_ticked_either_way_before_a_fold(store):
    root = store(long_store(221))
    async with opening(root) as person:
        await person.press("2", "g")
        assert person.sees("leaves: ranked by its date")
        await person.press("space", "G", "space")
        assert person.sees("leaves: your choice")
        await person.press("f", "y")
    index = read_tree(root)["MEMORY.md"].decode()
    assert [n for n in (0, 1, 219, 220) if f"(n{n:03}.md)" in index] == [0, 219]


@story
async def test_a_hook_that_is_cut_off_is_offered_its_notes_description(store):
    start = "The slipway closes on spring tides, so book the crane a week ahead and never"
    whole = f"{start} launch at dusk"
    tides = f"---\nname: tides\ndescription: {whole}\ntype: user\n---\nMind the tides.\n"
    root = store({"MEMORY.md": f"- [Tides](tides.md) — {start} …\n", "tides.md": tides})
    async with opening(root, size=(80, 24)) as person:
        await person.press("a")
        assert person.sees("Cut-off hook 1 of 1")
        await person.press("enter", "y")
        assert person.sees("All clean")
    assert read_tree(root)["MEMORY.md"].decode() == f"- [Tides](tides.md) — {whole}\n"


@story
async def test_a_long_hook_with_no_shorter_wording_says_so(store):
    hook = f"{DETAIL}, {DETAIL} and"
    tides = note("Tides", description=f"{hook} rings the bell")
    root = store({"MEMORY.md": f"- [Tides](tides.md) — {hook}\n", "tides.md": tides})
    async with opening(root, size=(80, 24)) as person:
        await person.press("2", "s")
        assert person.sees("memclean has no other wording")
        await person.type("mind the tides")
        assert person.sees("→ 36 characters")
