import pytest

from memclean.model.errors import Refused
from tests.agents.folders import audit
from tests.layouts.on_disk import by_hand
from tests.stores import write_tree


def test_hermes_has_limits_a_lock_and_exact_delimiters(tmp_path):
    write_tree(tmp_path, {"config.yaml": "memory:\n  memory_char_limit: 20\n"})
    root = tmp_path / "memories"
    result = audit(root, {"MEMORY.md": "Likes tea.\n§\nUses vim.", "MEMORY.md.lock": ""})
    assert [(f.rule, f.severity) for f in result.findings] == [("content-overflow", "warning")]
    assert result.store.evidence.layout.locks == (root / "MEMORY.md.lock",)
    assert list(result.store.documents) == ["MEMORY.md"]
    with pytest.raises(Refused, match="just §"):
        by_hand(result, "MEMORY.md", "Tea.\n§ \nVim.")
    with pytest.raises(Refused, match="exceeds"):
        by_hand(result, "MEMORY.md", "Likes tea, and uses vim.")
