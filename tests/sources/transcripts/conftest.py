import pytest

from tests.transcripts import Workspace


@pytest.fixture
def work(home):
    return Workspace(home / "my app")
