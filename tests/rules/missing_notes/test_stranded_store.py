from memclean.sources.slug import slug_of
from memclean.system.folders import claude_folder
from tests.command import SOUND, apply, findings, memclean, report, store_for
from tests.stores import indexed, note, read_tree, write_tree

OLD = {"MEMORY.md": "- [Bike](bike.md) — commute\n- CI is slow.\n", "bike.md": note("bike")}


def test_a_living_neighbours_store_is_left_alone(home):
    store_for(home / "x/old", OLD)
    assert findings("stranded-store", store_for(home / "x/new", {})) == []


def test_a_store_in_use_is_not_offered_an_unrelated_one(home):
    store_for(home / "x/old", OLD, exists=False)
    assert findings("stranded-store", store_for(home / "x/new")) == []


def test_a_renamed_projects_store_is_adopted_whole(home):
    old, new = store_for(home / "x/old", OLD, exists=False), store_for(home / "x/new", {})
    before = read_tree(old)
    assert [finding["rule"] for finding in report(old)["findings"]] == ["stranded-store"]
    assert apply("adopt", new)["findings"] == []
    assert read_tree(new) == read_tree(old) == before


def test_a_moved_project_without_a_store_is_told_of_its_old_one(home):
    old = store_for(home / "x/app", OLD, exists=False)
    assert f"{old} may be its old one" in memclean(write_tree(home / "y/app", {})).err


def test_twins_say_which_one_loads(home):
    live = store_for(home / "my_app")
    write_tree(claude_folder() / "projects" / f"{slug_of(home)}-my_app" / "memory", OLD)
    assert f"twin of {live.parent.name}, which is the one that loads" in memclean("stores").out
    assert "1 note and 1 index line" in findings("stranded-store", live)[0]["message"]


def test_what_was_adopted_and_then_removed_is_not_offered_again(home):
    store_for(home / "x/app", OLD, exists=False)
    live = store_for(home / "y/app")
    apply("adopt", live)
    write_tree(live, {**SOUND, "bike.md": note("bike", "Sold.")})
    assert findings("stranded-store", live) == []


def test_an_undone_adoption_is_offered_again(tmp_path):
    live = write_tree(tmp_path / "memory", SOUND)
    source = ("--adopt-from", write_tree(tmp_path / "other", indexed({"cat.md": note("cat")})))
    apply("adopt", live, *source)
    memclean("undo", live, "--yes")
    assert len(findings("stranded-store", live, *source)) == 1


def test_a_dismissed_store_stays_dismissed_while_the_index_grows(home):
    store_for(home / "x/app", OLD, exists=False)
    live = store_for(home / "y/app")
    assert memclean("keep", live, "--rule", "stranded-store").status == 0
    write_tree(live, {"MEMORY.md": SOUND["MEMORY.md"] + "- Standup is at nine.\n"})
    assert findings("stranded-store", live) == []


def test_the_home_folder_lays_claim_to_no_store(home):
    store_for(home / "old", OLD, exists=False)
    assert "old one" not in memclean("~").err
