import pytest

from memclean.text import shown as module
from memclean.text.shown import remember_secrets, shown
from tests.fakes import fake_password, jumble


@pytest.fixture(autouse=True)
def nothing_remembered(monkeypatch):
    monkeypatch.setattr(module, "_remembered", {})


def test_a_password_that_is_a_word_stays_readable_elsewhere():
    remember_secrets(["postgres", "test_db", "Summer2026!"])
    for text in ("Use postgres.", "feedback_test_db.md", "It ends in Summer"):
        assert shown(text) == text


@pytest.mark.parametrize("others", [0, 500])
def test_a_remembered_value_is_masked_whole_or_cut_short(others):
    value = fake_password()
    remember_secrets([value, *(jumble(12, seed=seed) for seed in range(others))])
    assert shown(f"{value}, {value}") == f"{'•' * 11}, {'•' * 11}"
    assert shown(f"“try {value[:9]}…”") == f"“try {'•' * 9}…”"
