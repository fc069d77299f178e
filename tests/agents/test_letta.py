import pytest

from memclean.audit.groups import offered_groups
from memclean.model.errors import Refused
from tests.agents.folders import FACT, audit, rules
from tests.layouts.on_disk import by_hand


def block(body, extra=""):
    return f"---\ndescription: What to know\n{extra}---\n{body}"


def memory(tmp_path, files):
    return audit(tmp_path / ".letta/agents/agent-1/memory", files)


def test_system_loads_whole_and_is_never_removed(tmp_path):
    result = memory(tmp_path, {"system/human.md": block(FACT), "reference/tests.md": block(FACT)})
    assert list(result.layout.loads(result.store)) == ["reference/tests.md", FACT]
    assert result.findings
    gone = {c.path for _, g in offered_groups(result) for c in g.changes if c.after is None}
    assert gone == {"reference/tests.md"}
    with pytest.raises(Refused, match="md stays"):
        by_hand(result, "system/human.md", None, "delete")


def test_a_read_only_file_is_not_changed(tmp_path):
    result = memory(tmp_path, {"reference/a.md": block(FACT, "read_only: true\n")})
    with pytest.raises(Refused, match="read-only"):
        by_hand(result, "reference/a.md", block("Other.\n"))


def test_links_and_descriptions_are_checked_but_not_in_skills(tmp_path):
    links = block("See [[skills/fire/SKILL.md]], [[reference/a]] and [[reference/gone.md]].\n")
    files = {"system/persona.md": links, "reference/a.md": FACT, "skills/fire/SKILL.md": FACT}
    assert sorted(rules(memory(tmp_path, files))) == ["broken-link", "frontmatter-missing"]
