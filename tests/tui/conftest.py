import threading
from pathlib import Path

import pytest

from memclean.demo.bundle import unpack_text
from memclean.tui.widgets import repair_pane
from tests.stores import NOW, write_tree


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(repair_pane, "_PAUSE_SECONDS", 0)


@pytest.fixture
def demo(home):
    """A store with each common fault once, and an index that is too long."""
    bundle = Path(__file__).with_name("ferry.txt").read_text(encoding="utf-8")
    return unpack_text(bundle, home, NOW)


@pytest.fixture
def store(tmp_path):
    return lambda files: write_tree(tmp_path / "memory", files)


@pytest.fixture
def hold(monkeypatch):
    """Makes a method wait until the event that this returns is set."""
    go = threading.Event()

    def hold_method(owner, name):
        method = getattr(owner, name)

        def wait_and_call(*arguments, **options):
            go.wait()
            return method(*arguments, **options)

        monkeypatch.setattr(owner, name, wait_and_call)
        return go

    yield hold_method
    go.set()
