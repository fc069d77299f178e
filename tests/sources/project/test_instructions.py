import json
import os

from memclean.sources.project.instructions import read_instructions
from tests.stores import write_tree


def loaded(root, files):
    write_tree(root, files)
    return {file.name: file.text for file in read_instructions(root, root / "memory")}


def test_what_the_agent_does_not_load(tmp_path):
    files = {
        "CLAUDE.md": "`@code.md` me@mail.md @memory/a.md <!-- @comment.md -->\n```\n@fence.md\n```",
        "AGENTS.md": "Shadowed by CLAUDE.md.",
        "sub/CLAUDE.md": "Loads on demand.",
        ".claude/rules/scoped.md": "---\npaths:\n  - src/**\n---\nOnly for src.",
        ".claude/rules/excluded.md": "Excluded.",
        ".claude/settings.json": json.dumps({"claudeMdExcludes": ["**/excluded.md", 7]}),
        **dict.fromkeys(["code.md", "mail.md", "comment.md", "fence.md", "memory/a.md"], "x"),
    }
    assert list(loaded(tmp_path, files)) == ["CLAUDE.md"]


def test_the_user_then_ancestors_then_the_project(home):
    write_tree(home, {".claude/CLAUDE.md": "a", ".claude/rules/b.md": "b", "code/CLAUDE.md": "c"})
    files = {"CLAUDE.md": "d", "CLAUDE.local.md": "e", ".claude/rules/deep/f.md": "f"}
    assert list(loaded(home / "code/app", files)) == [
        "~/.claude/CLAUDE.md",
        "~/.claude/rules/b.md",
        "~/code/CLAUDE.md",
        *files,
    ]


def test_agents_md_stands_in_for_a_missing_claude_md(home):
    write_tree(home, {".claude/CLAUDE.md": "The user's file does not shadow it."})
    assert "AGENTS.md" in loaded(home / "app", {"AGENTS.md": "Use pnpm."})


def test_imports_go_four_hops_and_may_loop(tmp_path):
    files = {f"docs/{n}.md": f"See @{n + 1}.md, and @../CLAUDE.md." for n in range(1, 7)}
    names = list(loaded(tmp_path, {"CLAUDE.md": "@docs/1.md", **files}))
    assert names == ["CLAUDE.md", *list(files)[:4]]


def test_secrets_and_comments_are_hidden_and_lines_keep_their_numbers(tmp_path):
    token = "ghp_" + "aB3dE6gH9" * 4
    text = loaded(tmp_path, {"CLAUDE.md": f"<!-- old\nrule -->\r\nUse {token}\r\n"})["CLAUDE.md"]
    assert token not in text
    assert [line.strip()[:3] for line in text.splitlines()] == ["", "", "Use"]


def test_a_fifo_and_a_link_loop_are_passed_over(tmp_path):
    rules = write_tree(tmp_path / ".claude/rules", {"a.md": "@pipe"})
    os.mkfifo(rules / "pipe")
    (rules / "loop").symlink_to(rules)
    assert list(loaded(tmp_path, {})) == [".claude/rules/a.md"]


def test_a_store_that_all_projects_share_gets_only_the_users_instructions(tmp_path, monkeypatch):
    write_tree(tmp_path, {"claude/CLAUDE.md": "Mine.", "ferry/CLAUDE.md": "This project's."})
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))
    files = read_instructions(tmp_path / "ferry", tmp_path / "memory", is_shared=True)
    assert [file.text for file in files] == ["Mine."]
