import pytest

from tests.indexes import audit, findings, index_of, store_with
from tests.stores import repaired

A = "- [A](a.md) — a hook\n"


@pytest.mark.parametrize(
    "line", ["- [B](b.md) — unlike [A](a.md)", "- [A's reasons](a.md#why)", "Start with [A](a.md)."]
)
def test_leaves_alone(line):
    assert findings("index-duplicate", store_with(f"{A}{line}\n", "a", "b")) == []


@pytest.mark.parametrize("again", [A, "- [The same](./a.md) — other words\n", "- [[a]]\n"])
def test_the_later_entry_is_found_and_removed(again):
    files = store_with(A + again, "a")
    assert [finding.line for finding in findings("index-duplicate", files)] == [2]
    assert index_of(repaired(audit(files), "remove-link")) == A


def test_a_long_entry_that_is_repeated_goes_whole():
    line = f"- [A](a.md) — {'long ' * 50}\n"
    assert index_of(repaired(audit(store_with(line * 3, "a")), "remove-link")) == line
