import pytest

from memclean import __version__
from memclean.cli.commands import demo
from memclean.rules.index import orphan
from memclean.sources.discovery.inventory import all_stores
from memclean.system.folders import state_folder
from memclean.tui.themes import LIGHT, preferred_theme
from tests.command import ORPHANED, ROTTEN, SOUND, memclean, report
from tests.stores import indexed, read_tree, write_tree
from tests.transcripts import RULE, jsonl, said

FEEDBACK = indexed({"pnpm.md": RULE})


@pytest.mark.parametrize(
    ("files", "options", "outcome", "status"),
    [
        (SOUND, [], "complete", 0),
        ({}, [], "complete", 0),
        (ORPHANED, [], "complete", 0),
        (ORPHANED, ["--fail-on", "warning"], "non-converged", 1),
        (ROTTEN, [], "non-converged", 1),
        (FEEDBACK, [], "blocked", 3),
        (FEEDBACK, ["--sessions", "/nowhere/*.jsonl"], "blocked", 3),
        (FEEDBACK, ["--no-sessions"], "complete", 0),
        ({**FEEDBACK, **ROTTEN}, [], "non-converged", 1),
    ],
)
def test_the_first_outcome_that_fits_wins(tmp_path, files, options, outcome, status):
    store = write_tree(tmp_path / "memory", files)
    ran = memclean("audit", store, *options)
    assert (ran.status, ran.err) == (status, "")
    assert f"Outcome: {outcome}" in ran.out
    assert report(store, *options)["outcome"] == outcome


def test_missing_transcripts_name_the_flag_and_still_offer_repairs(tmp_path):
    audit = report(write_tree(tmp_path / "memory", {**SOUND, "pnpm.md": RULE}))
    assert "--no-sessions" in audit["diagnostic"]
    assert "sessions" in [gap["evidence"] for gap in audit["unavailable"]]
    assert "add-to-index" in [group["mechanism"] for group in audit["groups"]]


def test_the_sessions_option_overrides_the_variable(tmp_path, monkeypatch):
    store = write_tree(tmp_path / "memory", FEEDBACK)
    write_tree(tmp_path, {"logs/one.jsonl": jsonl([said("Hello.")])})
    monkeypatch.setenv("SESSION_HISTORY_GLOB", f"{tmp_path}/logs/*.jsonl")
    assert report(store)["outcome"] == "complete"
    assert report(store, "--sessions", f"{tmp_path}/none/*")["outcome"] == "blocked"


def test_an_audit_writes_nothing_and_repeats_itself(store):
    before = read_tree(store)
    first = report(store, "--now", "2026-09-15")
    assert first == report(store, "--now", "2026-09-15")
    assert first["snapshot"] is None
    assert read_tree(store) == before
    assert not state_folder().exists()


def test_a_broken_rule_keeps_the_partial_report_and_offers_nothing(store, monkeypatch):
    monkeypatch.setattr(orphan, "Clue", None)
    audit = report(store)
    assert (audit["outcome"], audit["groups"]) == ("blocked", [])
    assert "orphan" in audit["diagnostic"]
    assert "dangling-link" in [finding["rule"] for finding in audit["findings"]]


def test_without_a_terminal_the_bare_command_prints_the_audit(store):
    assert memclean(store) == memclean("audit", store)


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["adit"], "Did you mean audit?"),
        (["audit", "--now", "soon"], "such as 2026"),
        (["audit", "--older-than", "long"], "such as"),
        (["audit", "--format", "xml"], "sarif"),
        (["audit", "--all", "."], "takes no PATH"),
        (["audit", "--sessions", "x", "--no-sessions"], "exclude"),
        (["apply"], "--confirm"),
        (["keep"], "--finding"),
        (["explain", "orfan"], "Did you mean orphan?"),
    ],
)
def test_a_wrong_call_exits_with_2(arguments, hint):
    ran = memclean(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert hint in ran.err


def test_version_and_explain():
    assert memclean("--version").out == f"memclean {__version__}\n"
    assert "dangling-link" in memclean("explain").out
    explained = memclean("explain", "Dangling_Link")
    assert all(label in explained.out for label in ("critical", "Finds", "Why", "Repair"))


def test_the_demo_leaves_the_home_folder_alone(home):
    ran = memclean("demo")
    assert ran.status == 0
    assert "feedback-contradicted" in ran.out
    assert list(home.iterdir()) == []


def test_the_demo_sees_no_store_of_the_current_folder(tmp_path, monkeypatch):
    own = write_tree(tmp_path / ".claude" / "agent-memory" / "mine", {"MEMORY.md": "# Mine\n"})
    monkeypatch.chdir(tmp_path)
    seen = []
    monkeypatch.setattr(demo, "open_app", lambda *_, **__: seen.extend(all_stores()))
    memclean("demo")
    assert seen
    assert own not in [store.root for store in seen]


def test_the_demo_keeps_the_chosen_theme(monkeypatch):
    monkeypatch.setenv("MEMCLEAN_THEME", "light")
    seen = []
    monkeypatch.setattr(demo, "open_app", lambda *_, **__: seen.append(preferred_theme()))
    memclean("demo")
    assert seen == [LIGHT]


def test_the_demo_is_unpacked_only_into_a_new_folder(tmp_path):
    assert report(memclean("demo", "--to", tmp_path / "new").out.strip())["findings"]
    assert memclean("demo", "--to", tmp_path / "new").status == 3
