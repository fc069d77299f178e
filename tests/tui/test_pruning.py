import pytest

from tests.stores import indexed, note
from tests.tui.driver import opening, story
from tests.workbench import Workbench


@pytest.mark.parametrize(("answer", "left"), [("n", 1), ("y", 0)])
@story
async def test_the_history_of_a_former_path_gets_a_question_of_its_own(tmp_path, answer, left):
    old = Workbench(tmp_path / "old", indexed({"tea.md": note("tea", "Drinks green tea.")}))
    old.take()
    async with opening(old.root.rename(tmp_path / "new")) as person:
        await person.press("5", "P", "y")
        assert person.sees("Another history")
        await person.press(answer)
        assert person.sees("Dropped 1 snapshot.")
    assert len(old.history.snapshots()) == left
