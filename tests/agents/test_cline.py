from tests.agents.folders import FACT, audit
from tests.stores import groups_of


def test_clines_six_files_stay(tmp_path):
    files = {"projectbrief.md": "Kilns.\n", "techContext.md": FACT, "tests.md": FACT}
    merges = groups_of(audit(tmp_path, files), "merge")
    assert {c.path for group in merges for c in group.changes if c.after is None} == {"tests.md"}
