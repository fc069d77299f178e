import pytest

from tests.stores import found, indexed, note


def messages(body):
    return [f.message for f in found("pinned-path", indexed({"a.md": note("a", body)}))]


@pytest.mark.parametrize(
    "body",
    [
        "See `src/app.py`.",
        "Cite as `xxx.ts:43`, src/XxxService.java:7 or path/to/app.py#L3.",
        "Write file.py:12, or line 3 of `foo.rb`.",
        "Mail goes to smtp.gmail.com:587, data to db.prod:5432.",
        "https://example.com/blob/3f9a1c2/app.py#L12",
        "```\napp.py:12: error\n```",
        "The 200 lines of app.py, and the timeline 2 of app.py.",
    ],
)
def test_what_is_no_pin(body):
    assert messages(body) == []


@pytest.mark.parametrize(
    "pin",
    [
        "src/app.py:123",
        "App.tsx:10-20",
        "app.go#L12",
        "charts/bar.ts:4",
        "footer.ts:9",
        "app.rs line 7",
        "line 42 of app.rb",
    ],
)
def test_a_pin(pin):
    assert messages(f"The check is at {pin}.") == [f"Pins {pin}."]


def test_one_finding_a_note():
    assert messages("`a.py:1`, `b.py:2` and `a.py:1`") == ["Pins a.py:1 and 1 more line."]
