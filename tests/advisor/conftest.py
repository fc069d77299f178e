import pytest

from tests.advisors import FILES
from tests.stores import write_tree


@pytest.fixture
def store(tmp_path):
    return write_tree(tmp_path / "memory", FILES)
