import pytest
from msgspec.structs import replace

from memclean.model.snapshot import Skipped
from tests import command
from tests.indexes import audit, index_of, long_store
from tests.stores import note, repaired, snapshot_of, write_tree


@pytest.mark.parametrize(
    "files", [{}, {"README.md": "# About\n"}, {"memory.md": "- [A](a.md)\n", "a.md": note("a")}]
)
def test_leaves_alone(files):
    assert audit(files).findings == ()


def test_an_unread_index_is_not_missing():
    snapshot = replace(snapshot_of({"a.md": note("a")}), skipped={"MEMORY.md": Skipped("locked")})
    assert audit(snapshot).findings == ()


def test_the_new_index_has_a_section_for_each_type():
    before = audit({"a.md": note("Who I am"), "b.md": note("No mocks", type="feedback")})
    assert [finding.rule for finding in before.findings] == ["index-missing"]
    assert index_of(repaired(before, "add-to-index")) == (
        "# Memory index\n\n## Feedback\n\n- [No mocks](b.md) — About No mocks\n"
        "\n## User\n\n- [Who I am](a.md) — About Who I am\n"
    )


def test_an_index_for_many_notes_is_born_folded():
    files = long_store(400)
    del files["MEMORY.md"]
    assert audit(repaired(audit(files), "add-to-index")).findings == ()


def test_a_lower_case_index_does_not_load_where_case_matters(tmp_path):
    root = write_tree(tmp_path / "notes", {"memory.md": "- [A](a.md)\n", "a.md": note("a")})
    found = command.findings("index-missing", root, "--no-sessions")
    expected = [] if (root / "MEMORY.md").exists() else ["memory.md"]
    assert [f["path"] for f in found if "does not load it" in f["message"]] == expected
