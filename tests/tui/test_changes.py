import pytest

from memclean.workflow.workflow import Workflow
from tests.stores import as_bytes, indexed, note, read_tree, write_tree
from tests.tui.driver import opening, request_for, story

BEFORE = indexed(
    {
        "fares.md": note("Fares", "Children under five travel free."),
        "tides.md": note("Tides", "Spring tides close the slipway."),
    }
)
AFTER = indexed(
    {
        "pets.md": note("Pets", "Dogs need a place in the lounge."),
        "tides.md": note("Tides", "Neap tides close the slipway."),
    }
)


def changed(root, before=BEFORE, after=AFTER):
    """A store that was reviewed, and that the agent has worked on since."""
    write_tree(root, before)
    Workflow(request_for(root), may_write=True).take_snapshot()
    for path in before.keys() - after.keys():
        (root / path).unlink()
    return write_tree(root, after)


@pytest.fixture
def root(tmp_path):
    return changed(tmp_path / "memory")


@story
async def test_a_first_visit_opens_on_the_findings(store):
    async with opening(store(BEFORE)) as person:
        assert person.app.current_mode == "findings"
        await person.press("7")
        assert person.sees("first review")


@story
async def test_a_note_and_its_index_line_are_one_decision(root):
    async with opening(root, (80, 24)) as person:
        assert person.sees("3 changes since")
        assert person.sees("- removed  fares.md")
        assert person.sees("- Children under five")
        assert person.sees("(fares.md) — a hook")
        await person.press("space", "space", "space")
        assert person.sees("You have seen every change")
        assert "files-vanished" not in [f.rule for f in person.workflow.audit.findings]
    async with opening(root) as person:
        assert person.app.current_mode == "findings"
    assert read_tree(root) == {path: as_bytes(text) for path, text in AFTER.items()}


@story
async def test_what_was_not_accepted_waits_for_the_next_visit(root):
    async with opening(root) as person:
        await person.press("space", "q")
    write_tree(root, {"tides.md": note("Tides", "No tide closes the slipway.")})
    for _ in range(2):
        async with opening(root) as person:
            assert person.sees("2 changes since")
            assert person.sees("- Spring tides close")
            assert person.sees("+ No tide closes")


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@story
async def test_reverting_everything_gives_the_old_bytes_back(tmp_path, end):
    before, after = ({p: t.replace("\n", end) for p, t in v.items()} for v in (BEFORE, AFTER))
    root = changed(tmp_path / "memory", before, after)
    async with opening(root) as person:
        await person.press("R", "n")
        assert not (root / "fares.md").exists()
        await person.press(*"RyRyRy")
        assert person.sees("You have seen every change")
        expected = {**before, "archive/pets.md.archived": after["pets.md"]}
        assert read_tree(root) == {path: as_bytes(text) for path, text in expected.items()}
        await person.press("u", "y")
        assert person.sees("+ added    pets.md")


@story
async def test_accept_all_can_be_taken_back(root):
    async with opening(root) as person:
        await person.press("Y")
        assert person.sees("Accepted 3 changes")
        await person.press("b")
        assert person.sees("3 changes since")
        assert "files-vanished" in [f.rule for f in person.workflow.audit.findings]


@story
async def test_an_edited_change_counts_as_seen(root):
    async with opening(root) as person:
        await person.press("j", "e", "X", "ctrl+s", "y")
        assert "XNeap" in (root / "tides.md").read_text()
        assert person.sees("2 changes since")


@story
async def test_own_repairs_stay_out_of_a_changed_index(tmp_path):
    index = BEFORE["MEMORY.md"] + "- [Old](old.md) — gone\n"
    before = {**BEFORE, "MEMORY.md": index}
    root = changed(tmp_path / "memory", before, {**before, "MEMORY.md": index + "- Use tabs.\n"})
    async with opening(root) as person:
        await person.press("1", "a", "y", "7")
        assert person.sees("+ - Use tabs.")
        assert not person.sees("- - [Old]")
        await person.press("R", "y")
    assert (root / "MEMORY.md").read_text() == BEFORE["MEMORY.md"]


@story
async def test_a_change_during_the_review_is_listed(store):
    root = store(BEFORE)
    async with opening(root) as person:
        write_tree(root, {"pets.md": AFTER["pets.md"]})
        await person.press("r", "7")
        assert person.sees("+ added    pets.md")


@story
async def test_a_secret_that_others_took_out_is_not_shown(tmp_path):
    secret = "ghp_" + "a1B2c3D4e5F6" * 3
    root = changed(tmp_path / "memory", {**AFTER, "tides.md": note("Tides", f"Use {secret}.")})
    async with opening(root) as person:
        assert person.sees("+ Neap tides")
        assert secret[4:] not in person.screen
