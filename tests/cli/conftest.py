import pytest

from tests.command import ROTTEN
from tests.stores import write_tree


@pytest.fixture
def store(tmp_path, monkeypatch):
    """With one dangling link and one orphan."""
    monkeypatch.chdir(tmp_path)
    return write_tree(tmp_path / "memory", ROTTEN)
