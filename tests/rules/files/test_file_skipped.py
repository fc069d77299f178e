from msgspec.structs import replace

from memclean.model.snapshot import Skipped
from tests.stores import found, indexed, note, snapshot_of

READ = snapshot_of(indexed({"a.md": note("a")}))


def test_a_store_that_was_read_whole_is_left_alone():
    assert found("file-skipped", READ) == []


def test_each_skipped_entry_is_named_with_its_reason():
    skipped = {"pipe": Skipped("not a regular file"), "big.md": Skipped("over 16 MB")}
    findings = found("file-skipped", replace(READ, skipped=skipped))
    assert [(finding.path, finding.message) for finding in findings] == [
        ("big.md", "Not read: over 16 MB."),
        ("pipe", "Not read: not a regular file."),
    ]
