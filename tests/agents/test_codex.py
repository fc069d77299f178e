import pytest

from memclean.model.errors import Refused
from memclean.model.finding import Severity
from tests.agents.folders import FACT, audit, messages, rules
from tests.layouts.on_disk import by_hand


def test_codex_is_read_only_and_repeats_itself_by_design(tmp_path):
    files = dict.fromkeys(("MEMORY.md", "memory_summary.md", "raw_memories.md"), FACT)
    result = audit(tmp_path, files | {"MEMORY.md.tmp": ""})
    assert rules(result) == ["stray-file"]
    assert not result.offers
    with pytest.raises(Refused, match="read-only"):
        by_hand(result, "MEMORY.md", "Other.\n")


@pytest.mark.parametrize(("lines", "found"), [(100, []), (200, ["lines 50 to 150 never load"])])
def test_says_when_the_summary_is_past_what_is_injected(tmp_path, lines, found):
    result = audit(tmp_path / ".codex/memories", {"memory_summary.md": ("字" * 33 + "\n") * lines})
    assert [message.partition("about ")[2][:-1] for message in messages(result)] == found
    assert {finding.severity for finding in result.findings} <= {Severity.WARNING}
