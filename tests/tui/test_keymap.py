"""The person's own keys."""

import pytest

from memclean.model.errors import Blocked
from memclean.system.folders import config_folder
from memclean.tui.keymap import read_keymap
from memclean.tui.keys import REMAPPED
from tests.stores import read_tree
from tests.tui.driver import ORPHANS, opening, story


@pytest.fixture(autouse=True)
def usual_keys_afterwards():
    yield
    REMAPPED.clear()


def write_keys(text):
    config_folder().mkdir(parents=True, exist_ok=True)
    (config_folder() / "keys.toml").write_bytes(text.encode())


@story
async def test_a_remapped_key_works_and_is_the_one_that_is_shown(store):
    write_keys('\ufeffapply = "!"\r\nconfirm = ["o", "Ctrl+Y"]\r\nundo = "U"\r\n')
    root = store(ORPHANS)
    async with opening(root) as person:
        assert person.sees("! apply")
        await person.press("a")
        assert not person.sees("Apply")
        await person.press("!", "y")
        assert "fares.md" not in read_tree(root)["MEMORY.md"].decode()
        await person.press("o")
        assert person.sees("U undoes it")
    assert "fares.md" in read_tree(root)["MEMORY.md"].decode()


@story
async def test_messages_and_dialogs_name_the_keys_that_work(store):
    write_keys('back = "B"\naccept = "w"\n')
    async with opening(store(ORPHANS)) as person:
        await person.press("3", "space")
        assert person.sees("B takes it back")
        await person.press("K")
        assert person.sees("Enter accept")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('aply = "w"', "did you mean `apply`"),
        ('apply = "e"', "`apply` takes e, which is also the key of `edit`"),
        ('confirm = "enter"', "also the key of `decline`"),
        ('apply = "hyperspace"', "write a key such as"),
        ("apply = []", "names no key"),
        ("apply = 3", "must be text"),
        ("version = 2", "newer than this memclean"),
        ("apply = w", "not valid TOML"),
    ],
)
def test_a_wrong_keymap_names_the_file_and_the_cause(text, complaint):
    write_keys(text)
    with pytest.raises(Blocked, match=f"keys.toml.*{complaint}"):
        read_keymap()
