"""After a change to the look: `pytest tests/tui/test_look.py --snapshot-update`."""

import time

import pytest

from memclean.history import history
from memclean.tui.app import Memclean
from memclean.workflow.demo import prepare
from memclean.workflow.request import Request
from scripts.driver import Person
from scripts.scenes import NOW, SCENES, play


@pytest.fixture(autouse=True)
def same_everywhere(monkeypatch):
    # A snapshot's id depends on the store's path, and its time is shown in the local zone.
    monkeypatch.setattr(history, "short_digest", lambda *parts: "3f9a1c5e7b20")
    with monkeypatch.context() as zone:
        zone.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize("name", SCENES)
def test_scene(snap_compare, home, name):
    app = Memclean(Request(str(prepare("notes", home, NOW)), now=NOW))

    async def walk(pilot):
        person = Person(app, pilot)
        await person.wait()
        await play(SCENES[name], person)

    assert snap_compare(app, terminal_size=SCENES[name].size, run_before=walk)
