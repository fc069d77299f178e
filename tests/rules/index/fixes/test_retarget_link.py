import pytest

from tests.command import apply
from tests.indexes import audit, index_of, store_with
from tests.projects import commit
from tests.stores import groups_of, note, read_tree, repaired


@pytest.mark.parametrize(
    ("index", "stems"),
    [
        ("- [X](phase-1-plan.md)\n", ["phase-2-plan"]),
        ("- [X](deploy-staging-steps.md)\n", ["deploy-prod-steps"]),
        ("- [X](setup.md)\n", ["one/setup", "two/setup"]),
        ("- [X](Setup.md)\n- [Y](setup.md)\n", ["setup"]),
        ("- [X](setup.md)\n", ["archive/setup"]),
        ("- [X](mock_database.md)\n", ["do_not_mock_database"]),
        ("- [X](deploy.md)\n", ["deploy_staging"]),
        ("- [X](user_table.md)\n", ["table"]),
        ("- [X](staging/deploy.md)\n", ["prod/deploy"]),
        ("- [X](docs/setup.md)\n", ["setup"]),
        ("- [Release steps](old.md)\n", ["release_steps"]),
        ("Unlike [[always_mock_the_database]].\n", ["not_always_mock_the_database"]),
        ("Unlike [X](setup.md).\n", ["archive/setup"]),
    ],
)
def test_nothing_is_offered_unless_one_unlisted_note_fits(index, stems):
    assert groups_of(audit(store_with(index, *stems)), "retarget-link") == []


@pytest.mark.parametrize(
    ("before", "stem", "after"),
    [
        ("[X](Setup.md#why)", "setup", "[X](setup.md#why)"),
        ("[setup.md](setup.md)", "ops/setup", "[ops/setup.md](ops/setup.md)"),
        ("[X](real-db.md)", "real_db", "[X](real_db.md)"),
        ("[X](my-note.md)", "my note", "[X](my%20note.md)"),
        ("[X][x]\n\n[x]: Setup.md", "setup", "[X][x]\n\n[x]: setup.md"),
    ],
)
def test_the_entry_follows_its_note(before, stem, after):
    files = repaired(audit(store_with(f"- {before}\n", stem)), "retarget-link")
    assert index_of(files) == f"- {after}\n"
    assert audit(files).findings == ()


def test_an_equal_description_proves_no_rename():
    hook = "integration tests use a real database"
    files = store_with(f"- [X](old.md) — {hook}\n", new=note("new", description=hook))
    assert groups_of(audit(files), "retarget-link") == []


def test_links_follow_a_rename_that_git_shows(tmp_path):
    project, folder = tmp_path / "app", ".claude/memory"
    files = store_with(
        "- [Old](old.md) — a hook\n- [A](a.md)\n", "old", a=note("a", "See [[old]].")
    )
    files["old.md"] = note("Ports", "Staging listens on 5433.")
    commit(project, {f"{folder}/{path}": text for path, text in files.items()})
    commit(project, move={f"{folder}/old.md": f"{folder}/between.md"})
    commit(project, move={f"{folder}/between.md": f"{folder}/ports.md"})
    apply("retarget-link", project / folder, "--no-sessions")
    after = read_tree(project / folder)
    assert index_of(after) == "- [Old](ports.md) — a hook\n- [A](a.md)\n"
    assert b"See [[ports]]." in after["a.md"]


def test_a_link_in_a_sub_folder_stays_relative():
    files = store_with("- [A](sub/a.md)\n- [B](b.md)\n", "b") | {"sub/a.md": note("a", "[B](b.md)")}
    assert b"[B](../b.md)" in repaired(audit(files), "retarget-link")["sub/a.md"]
