"""The moment in which the store is audited again, and a tab still lists what it held before."""

import pytest

from tests.advisors import FILES, finding, hand_in
from tests.tui.driver import opening, story


@pytest.mark.parametrize("tab", ["1", "3", "4"])
@story
async def test_the_cursor_can_move_over_a_note_that_has_just_gone(store, tab):
    root = store(FILES)
    hand_in(root, finding("duplicate", {"drinks.md": "Likes sencha.", "tea.md": "green tea"}))
    async with opening(root) as person:
        await person.press(tab)
        person.app.screen.refill = lambda: None
        (root / "drinks.md").unlink()
        await person.press("r")
        assert "drinks.md" not in person.workflow.store.documents
        await person.press("g")
        screens = []
        for _ in FILES:
            screens.append(person.screen)
            await person.press("j")
        assert any("Likes sencha." in screen for screen in screens)
