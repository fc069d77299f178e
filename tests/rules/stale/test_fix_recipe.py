import pytest

from tests.stores import found, indexed, note


def findings(body):
    return found("fix-recipe", indexed({"a.md": note("a", body)}))


@pytest.mark.parametrize(
    "body",
    [
        "Find the root cause before you fix a bug.",
        "Start the subject of a bug's commit with `fix:`, as in `fix: typo`.",
        "The prefix: must be short, or there is an error.",
        'Never say "the fix is simple" about a bug.',
        "After a bug, if the fix is incomplete, open a ticket.",
        "Judge a bug by its harm, not by how small the fix was.",
        "When a test was fixed by adding a sleep, look for a race.",
        "Long functions are hard to read. The fix is to split them.",
        "A lesson about design. " * 80 + "Once, the fix was to add a lock.",
    ],
)
def test_what_is_no_recipe(body):
    assert findings(body) == []


@pytest.mark.parametrize(
    "body",
    [
        "Login looped. The fix was to clear the cookie.",
        "Fixed the crash by adding a null check.",
        "**Symptom:** 502 on deploy.\n**Fix:** raise the timeout.",
        "The build fails. To fix it, run `make clean`.",
        "## Error\nENOSPC.\n## Solution\nPrune the images.",
    ],
)
def test_a_recipe(body):
    assert [finding.severity for finding in findings(body)] == ["info"]
