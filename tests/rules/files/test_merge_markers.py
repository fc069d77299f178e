import pytest

from tests.stores import found, note

OURS, BETWEEN, THEIRS = "<" * 7 + " HEAD", "=" * 7, ">" * 7 + " topic"
CONFLICT = f"{OURS}\nUse npm.\n{BETWEEN}\nUse pnpm.\n{THEIRS}"


@pytest.mark.parametrize(
    "body",
    [
        f"Heading\n{BETWEEN}\nText",
        f"Search for `{OURS}` and {THEIRS} first.",
        f"```\n{CONFLICT}\n```",
        f"A conflict looks like this:\n```\nbefore\n{CONFLICT}\nafter\n```",
        ">" * 20,
    ],
)
def test_underlines_and_illustrations_are_left_alone(body):
    assert found("merge-markers", {"a.md": note("a", body)}) == []


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (f"# Index\n{CONFLICT}\n{CONFLICT}\n", 2, "Holds 2 unresolved merge conflicts."),
        (f"---\n{CONFLICT}\n---\n".replace("\n", "\r\n"), 2, "Holds 1 unresolved merge conflict."),
        (f"Set up:\n```sh\ncd app\n{CONFLICT}\n```\n", 4, "Holds 1 unresolved merge conflict."),
        (f"Use pnpm.\n{THEIRS}", 2, "Holds 1 leftover conflict marker."),
    ],
)
def test_conflicts_and_their_leftovers_are_found(text, line, message):
    [finding] = found("merge-markers", {"MEMORY.md": text})
    assert (finding.line, finding.message) == (line, message)
