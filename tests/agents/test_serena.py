import pytest

from memclean.model.errors import Refused
from tests.agents.folders import FACT, audit, messages, rules, texts_after
from tests.command import report
from tests.layouts.on_disk import by_hand
from tests.projects import commit, git
from tests.stores import groups_of, write_tree


def test_serenas_patterns_and_links_are_respected(tmp_path):
    config = 'read_only_memory_patterns: ["team/.*", "("]\nignored_memory_patterns:\n- old_.*\n'
    write_tree(tmp_path, {".serena/project.yml": config})
    files = {"team/a.md": "Tabs.\n", "tests.md": FACT, "old_a.md": FACT, "b.md": "`mem:tests`\n"}
    result = audit(tmp_path / ".serena/memories", files)
    assert "near-duplicate" not in rules(result)
    assert by_hand(result, "b.md", None, "delete").paths == ["b.md"]
    for path, text, mechanism, reason in [
        ("team/a.md", "Spaces.\n", "edit", "read-only"),
        ("tests.md", None, "delete", "b.md links to mem:tests"),
    ]:
        with pytest.raises(Refused, match=reason):
            by_hand(result, path, text, mechanism)


def test_a_merge_leaves_serena_one_memory_to_list(tmp_path):
    result = audit(tmp_path / ".serena/memories", {"a.md": FACT, "b.md": FACT})
    written = [c.path for c in groups_of(result, "merge")[0].changes if c.before is None]
    assert [path.endswith(".md.archived") for path in written] == [True]


def memories(tmp_path, files):
    return audit(tmp_path / ".serena/memories", files)


@pytest.mark.parametrize(
    "text",
    [
        "`mem:auth/login`, mem:auth/login.md and (mem:auth/login).",
        "All of `mem:auth`, `mem:auth/*` or `mem:<module>/core`.",
        "The URL is jdbc:h2:mem:testdb, with mem:512m.",
        "`mem:release notes`, mem:v1.2-plan and `mem:global/style`.",
    ],
)
def test_what_is_no_dead_link(tmp_path, text):
    files = {"auth/login.md": FACT, "release notes.md": "A.\n", "v1.2-plan.md": "B.\n"}
    files |= {"core.md": text, "memory_maintenance.md": "For example `mem:frontend/core`.\n"}
    assert "broken-link" not in rules(memories(tmp_path, files))


@pytest.mark.parametrize(
    "form",
    ["`mem:{}`", "mem:{}.", "(mem:{})", '"mem:{}"', "[it](mem:{})", "**mem:{}**", "见mem:{}吧"],
)
def test_a_dead_link_is_retargeted_within_any_delimiters(tmp_path, form):
    result = memories(tmp_path, {"auth/login.md": FACT, "core.md": form.format("login")})
    assert messages(result) == ["mem:login is not there; it may be mem:auth/login."]
    assert texts_after(result, "retarget-link")["core.md"] == form.format("auth/login")


def test_no_other_name_is_guessed(tmp_path, home):
    write_tree(home, {".serena/memories/global/style.md": "Tabs.\n"})
    text = "mem:deploy, mem:global/style, mem:global/gone\n"
    result = memories(tmp_path, {"deploy_staging.md": FACT, "core.md": text})
    assert messages(result) == ["mem:deploy is not there.", "mem:global/gone is not there."]
    assert not result.offers


def test_a_link_follows_a_rename_that_git_shows(tmp_path):
    root = write_tree(tmp_path / ".serena/memories", {"old.md": FACT, "core.md": "mem:old\n"})
    commit(tmp_path, ["main.py"])
    git(tmp_path, "mv", root / "old.md", root / "testing.md")
    commit(tmp_path, ["other.py"])
    assert [group["title"] for group in report(root)["groups"]] == ["Point the link to testing.md"]


def test_links_follow_a_merge(tmp_path):
    result = memories(tmp_path, {"a.md": FACT, "b.md": FACT, "core.md": "Tests: mem:b, `mem:b`.\n"})
    assert texts_after(result, "merge", "keep left")["core.md"] == "Tests: mem:a, `mem:a`.\n"
