import pytest

from memclean.layouts.notes.layout import NOTES
from memclean.layouts.plain.layout import PLAIN
from memclean.layouts.wiki.layout import WIKI
from memclean.store.store import Role
from tests.indexes import findings, store_with
from tests.stores import audit_of, note, repaired

A = "- [A](a.md) — a hook\n"


def exposed(files):
    return [finding.path for finding in findings("archive-exposed", files)]


@pytest.mark.parametrize(
    "line",
    [
        "- [Old](archive/2025/old.md) — last year's design\n",
        "Last year's design is kept in [the archive](archive/2025/old.md).\n",
        "- [Finished work](archive/)\n",
        "- [Finished work](archive)\n",
        "Finished work goes to `archive/2025/`.\n",
        "- [Finished work](archive/README.md)\n",
    ],
)
def test_an_archive_that_the_index_leads_to_is_left_alone(line):
    files = store_with(A + line, "a", "archive/2025/old")
    assert exposed(files | {"archive/README.md": "- [Old](2025/old.md)\n"}) == []


def test_an_entry_for_one_file_does_not_cover_the_others():
    files = store_with(A + "- [Old](archive/old.md)\n", "a", "archive/old", "archive/b")
    assert exposed(files) == ["archive/b.md"]


@pytest.mark.parametrize("layout", [NOTES, PLAIN, WIKI], ids=lambda layout: layout.name)
def test_notes_archived_as_markdown_are_renamed_in_one_group(layout):
    index = "- [A](a.md) — unlike [B](archive/b.md)\n"
    files = store_with(
        index, "archive/b", "archive/sub/c", a=note("a", "As [C](archive/sub/c.md) says.")
    )
    after = repaired(audit_of(files, layout), "archive")
    assert sorted(after) == [
        "MEMORY.md",
        "a.md",
        "archive/b.md.archived",
        "archive/sub/c.md.archived",
    ]
    assert after["archive/b.md.archived"] == files["archive/b.md"].encode()
    assert b"archive/" not in after["MEMORY.md"] + after["a.md"]
    assert len(audit_of(after, layout).store.having(Role.ARCHIVED)) == 2


@pytest.mark.parametrize("layout", [NOTES, PLAIN, WIKI], ids=lambda layout: layout.name)
def test_an_archived_note_is_searched_for_secrets_only(layout):
    secret = "Due yesterday. postgres://app:" + "Zq8vLm2xKp9w@db.internal/app\n"
    audit = audit_of(store_with(A, "a") | {"archive/b.md.archived": secret}, layout)
    assert [f.rule for f in audit.findings if f.path.startswith("archive")] == ["credential"]
