from datetime import date

import pytest

from memclean.model.machine import Location
from memclean.model.settings import Keep, Settings
from memclean.model.snapshot import short_digest
from tests.projects import LATER, audit_at, commit
from tests.stores import note

LINE = "See a/x.py and a/y.py."


def open_paths(tmp_path, key, decided=date(2026, 8, 1), line=LINE):
    root = tmp_path / "app"
    commit(root, ["a/x.py", "a/y.py"])
    commit(root, move={"a": "b"}, when=LATER)
    keep_id = short_digest("path-moved", "a.md", key)
    keep = Keep(keep_id, "path-moved", "a.md", short_digest(line), decided)
    settings = Settings(keeps={keep.id: keep})
    audit = audit_at(Location(tmp_path / "m", root), {"a.md": note("a", LINE)}, settings=settings)
    return [finding.key for finding in audit.findings if finding.rule == "path-moved"]


def test_a_keep_of_one_path_leaves_the_others_open(tmp_path):
    assert open_paths(tmp_path, "a/x.py") == ["a/y.py"]


def test_a_stored_keep_of_all_a_notes_paths_still_holds(tmp_path):
    assert open_paths(tmp_path, "a/x.py\0a/y.py") == []


@pytest.mark.parametrize("lapse", [{"decided": date(2026, 6, 1)}, {"line": "Other words."}])
def test_it_covers_no_later_move_and_no_changed_line(tmp_path, lapse):
    assert open_paths(tmp_path, "a/x.py\0a/z.py", **lapse) == ["a/x.py", "a/y.py"]
