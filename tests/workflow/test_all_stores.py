import json

import pytest

from memclean.system.folders import claude_folder
from tests.command import ORPHANED, ROTTEN, SOUND, memclean, report, store_for
from tests.projects import commit, git
from tests.stores import indexed, note, write_tree


def stores():
    return memclean("stores", "--format", "json").json


def test_a_machine_without_stores():
    assert "No agent's store" in memclean("stores").out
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


@pytest.mark.parametrize("by", ["settings", "variable"])
def test_a_shared_store_is_shown_as_that_and_those_it_replaced_as_stranded(home, monkeypatch, by):
    old = store_for(home / "app", ORPHANED)
    shared = write_tree(claude_folder() / "projects/all/memory", SOUND)
    if by == "variable":
        monkeypatch.setenv("CLAUDE_CODE_PROJECT_DIR_NAME", "all")
    else:
        settings = json.dumps({"autoMemoryDirectory": str(shared)})
        write_tree(claude_folder(), {"settings.json": settings})
    listed = {one["path"]: (one["shared"], one["stranded"]) for one in stores()["stores"]}
    assert listed == {
        str(shared): (True, None),
        str(old): (False, f"Claude Code is set to load {shared} instead"),
    }
    assert "every project · Claude Code" in memclean("stores").out
    assert "adopt" in [group["mechanism"] for group in report(home / "app")["groups"]]


def test_a_subagents_stores_are_found_under_every_starting_folder(home):
    commit(home / "app", ["web/main.py"])
    git(home / "app", "worktree", "add", home / "tree")
    prompt = json.dumps({"display": "Hello.", "project": str(home / "app/web")})
    write_tree(claude_folder(), {"history.jsonl": prompt + "\n"})
    starts = ("app", "app/web", "tree")
    made = [write_tree(home / start / ".claude/agent-memory/tester", SOUND) for start in starts]
    assert {store["path"] for store in stores()["stores"]} == set(map(str, made))
