import json
import shutil
from pathlib import Path

import pytest

from tests.command import apply, memclean
from tests.stores import note, write_tree


@pytest.fixture
def saved(store):
    assert memclean("audit", store, "--save", "report.json").status == 1
    return Path("report.json")


def test_a_saved_report_shows_what_changed_since(store, saved):
    apply("remove-link", store)
    write_tree(store, {"cat.md": note("cat", "Has a cat.")})
    opened = memclean("--report", saved, "--format", "json").json
    since = opened["since"]
    assert [change["path"] for change in since["changes"]] == ["MEMORY.md", "cat.md"]
    assert (len(since["resolved"]), len(since["new"])) == (1, 1)
    assert "remove-link" not in [group["mechanism"] for group in opened["groups"]]
    assert "2 files changed, 1 finding gone, 1 new" in memclean("--report", saved).out


def test_a_snapshot_that_is_gone_is_explained(store, saved):
    memclean("prune", store, "--yes")
    ran = memclean("--report", saved)
    assert ran.status == 1
    assert "pruned" in ran.out
    assert "dangling-link" in ran.out


def test_a_store_that_moved_needs_its_path(store, saved):
    shutil.move(store, "moved")
    assert "give its PATH" in memclean("--report", saved).err
    assert memclean("moved", "--report", saved).status == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"schema": 2}, "upgrade memclean"),
        ({"schema": "one"}, "`schema` must be"),
        ({"findings": [{"id": 1}]}, "`findings.id` must be"),
        ({"store": {}}, "`store.path` is missing"),
        ({"store": {"path": ".", "layout": "future"}}, "future"),
    ],
)
def test_a_newer_or_altered_report_is_refused(saved, fields, cause):
    saved.write_text(json.dumps({**json.loads(saved.read_text()), **fields}))
    ran = memclean("--report", saved)
    assert ran.status == 3
    assert cause in ran.err


@pytest.mark.parametrize(
    "data", [b"", b'{"schema": 1, "sto', b"[]", b"\xff\0", b"[" * 10**5], ids=len
)
def test_a_damaged_report_is_refused(saved, data):
    saved.write_bytes(data)
    assert "report.json is damaged" in memclean("--report", saved).err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_report_saved_by_another_shell_opens(saved, encoding):
    saved.write_text(saved.read_text(), encoding, newline="\r\n")
    assert "0 files changed" in memclean("--report", saved).out


def test_a_report_is_never_saved_into_the_store(store):
    assert "inside the store" in memclean("audit", store, "--save", store / "report.json").err
    assert not (store / "report.json").exists()
