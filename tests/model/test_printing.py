import pytest

from memclean.model.finding import Finding, Severity
from memclean.model.group import Change, RepairGroup
from memclean.text.encoding import decode
from tests.stores import audit_of, snapshot_of

SECRET = b"hunter2-Xq"


def finding(data):
    return Finding(data, "rule", Severity.INFO, "a.md", "A message.")


@pytest.mark.parametrize(
    "value",
    [
        snapshot_of({"a.md": SECRET}),
        audit_of({"a.md": SECRET}).store,
        RepairGroup("id", "edit", "Edit", (Change("a.md", SECRET, SECRET + b"!"),)),
        decode(SECRET),
        finding(SECRET),
    ],
)
def test_a_value_that_holds_a_files_bytes_does_not_print_them(value):
    assert SECRET.decode() not in repr(value)


def test_findings_are_equal_whatever_they_hand_to_their_planners():
    assert len({finding([1]), finding([2])}) == 1
    assert finding(None) != Finding(None, "rule", Severity.INFO, "a.md", "Another message.")
