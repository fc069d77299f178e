import pytest

from tests.indexes import audit, index_of, store_with
from tests.stores import groups_of, note, repaired


@pytest.mark.parametrize(
    ("index", "stems"),
    [
        ("- [X](phase-1-plan.md)\n", ["phase-2-plan"]),
        ("- [X](deploy-staging-steps.md)\n", ["deploy-prod-steps"]),
        ("- [X](setup.md)\n", ["one/setup", "two/setup"]),
        ("- [X](Setup.md)\n- [Y](setup.md)\n", ["setup"]),
        ("- [X](setup.md)\n", ["archive/setup"]),
    ],
)
def test_nothing_is_offered_unless_one_unlisted_note_fits(index, stems):
    assert groups_of(audit(store_with(index, *stems)), "retarget-link") == []


@pytest.mark.parametrize(
    ("before", "stem", "after"),
    [
        ("[X](Setup.md#why)", "setup", "[X](setup.md#why)"),
        ("[setup.md](setup.md)", "ops/setup", "[ops/setup.md](ops/setup.md)"),
        ("[X](real-db.md)", "feedback_real_db", "[X](feedback_real_db.md)"),
        ("[X](my-note.md)", "my note", "[X](my%20note.md)"),
        ("[X](deploy-stpes.md)", "deploy-steps", "[X](deploy-steps.md)"),
        ("[X](deploy.md)", "deploy_v2", "[X](deploy_v2.md)"),
        ("[Release steps](old.md)", "release_steps", "[Release steps](release_steps.md)"),
        ("[X][x]\n\n[x]: Setup.md", "setup", "[X][x]\n\n[x]: setup.md"),
    ],
)
def test_the_entry_follows_its_note(before, stem, after):
    files = repaired(audit(store_with(f"- {before}\n", stem)), "retarget-link")
    assert index_of(files) == f"- {after}\n"
    assert audit(files).findings == ()


def test_a_renamed_note_is_known_by_its_description():
    hook = "integration tests use a real database"
    files = store_with(f"- [X](old.md) — {hook}\n", new=note("new", description=hook))
    assert "(new.md)" in index_of(repaired(audit(files), "retarget-link"))


def test_a_link_in_a_sub_folder_stays_relative():
    files = store_with("- [A](sub/a.md)\n- [B](b.md)\n", "b") | {"sub/a.md": note("a", "[B](b.md)")}
    assert b"[B](../b.md)" in repaired(audit(files), "retarget-link")["sub/a.md"]
