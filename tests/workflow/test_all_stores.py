from memclean.system.folders import claude_folder
from tests.command import ORPHANED, ROTTEN, SOUND, memclean, report, store_for
from tests.stores import indexed, note, write_tree


def stores():
    return memclean("stores", "--format", "json").json


def test_a_machine_without_stores():
    assert "No Claude Code store" in memclean("stores").out
    assert report("--all")["reports"] == []


def test_stores_come_worst_first_by_their_real_paths(home):
    for name, files in {"a_sound": SOUND, "b.rotten": ROTTEN, "c orphaned": ORPHANED}.items():
        store_for(home / name, files)
    listed = [store["project"] for store in stores()["stores"]]
    assert listed == [str(home / name) for name in ("b.rotten", "c orphaned", "a_sound")]
    assert "2/200 lines" in memclean("stores").out
    ran = memclean("audit", "--all", "--format", "json")
    assert (ran.status, ran.json["outcome"], len(ran.json["reports"])) == (1, "non-converged", 3)


def test_subagents_stores_are_listed(home):
    store_for(home / "app")
    write_tree(home / "app/.claude/agent-memory-local/tester", SOUND)
    write_tree(claude_folder() / "agent-memory/writer", SOUND)
    assert {store["agent"] for store in stores()["stores"]} == {None, "tester", "writer"}


def test_one_blocked_store_does_not_hide_the_others(home):
    store_for(home / "sound")
    store_for(write_tree(home / "bad", {".memclean.toml": "limts = 1"}))
    assert [one["outcome"] for one in report("--all")["reports"]] == ["blocked", "complete"]
    for form in ("text", "markdown", "sarif", "github"):
        ran = memclean("audit", "--all", "--format", form)
        assert ran.status == 3
        assert "limts" in ran.out


def test_a_note_in_three_projects_is_one_finding_and_no_group(home):
    rule = note("commits", "Write commit subjects in the imperative mood, without a full stop.")
    for name in "abc":
        store_for(home / name, indexed({f"{name}.md": rule}))
    audit = report("--all")
    (repeated,) = audit["repeated"]
    assert sorted(copy["path"] for copy in repeated["copies"]) == ["a.md", "b.md", "c.md"]
    assert not any(one["groups"] for one in audit["reports"])
    assert "repeated in 3 stores" in memclean("stores").out
