import pytest

from memclean.language.dates.timestamps import parse_duration


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("90s", 90), ("30m", 1800), (" 12H ", 43200), ("1d", 86400), ("1h30m", 5400), ("600", 600)],
)
def test_reads_a_duration(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize("text", ["", "h", "-1h", "1.5h", "soon", "12 hours ago", "²", "9" * 40])
def test_refuses_nonsense(text):
    with pytest.raises(ValueError, match="such as 90s"):
        parse_duration(text)


@pytest.mark.parametrize("text", ["0", "0s", "0h0m"])
def test_refuses_zero(text):
    with pytest.raises(ValueError, match="zero"):
        parse_duration(text)
