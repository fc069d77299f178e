from tests.agents.folders import audit, rules

MEMORIES = "github.copilot-chat/memory-tool/memories"
FILES = {"a.md": "A line.\n" * 150, "b.md": "".join(f"Line {at}.\n" for at in range(1, 51))}


def test_the_users_memory_is_cut_after_200_lines_of_all_files(tmp_path):
    result = audit(tmp_path / "globalStorage" / MEMORIES, FILES)
    (finding,) = [finding for finding in result.findings if finding.rule == "content-overflow"]
    assert (finding.path, finding.line) == ("b.md", 48)
    assert "3 lines never load" in finding.message
    assert result.layout.loads(result.store)[-1] == "Line 47."


def test_of_a_workspaces_memory_only_the_names_load(tmp_path):
    result = audit(tmp_path / MEMORIES / "repo", FILES)
    assert "content-overflow" not in rules(result)
    assert result.layout.loads(result.store) == ["a.md", "b.md"]
