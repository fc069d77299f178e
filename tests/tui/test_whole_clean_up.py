"""A clean-up from start to end, judged by what the agent reads afterwards."""

from memclean.demo.bundle import living_in
from memclean.workflow.demo import prepare
from scripts.walk import WALK, Typed, steps
from tests.platforms import needs_git
from tests.stores import NOW, read_tree
from tests.tui.driver import opening, story


def loaded(root):
    return "".join(data.decode() for path, data in read_tree(root).items() if path.endswith(".md"))


@needs_git
@story
async def test_the_memory_ends_truer_and_shorter(tmp_path):
    with living_in(tmp_path) as home:
        root = prepare("notes", home, NOW)
        index, before = (root / "MEMORY.md").read_bytes(), loaded(root)
        keys = []
        async with opening(root, no_sessions=False) as person:
            for decision in WALK:
                keys += [key async for key in steps(person, decision)]
            workflow = person.workflow

    after = loaded(root)
    untrue = ["at most 2 workers", "squash", "yarn", "#212", "Tillpoint", "Still to do", "ghp_"]
    untrue += ["billing/refund.py", "unless the change is small"]
    assert [claim for claim in untrue if claim in before] == untrue
    assert [claim for claim in untrue if claim in after] == []
    for fact in (
        "`db` fixture",
        "`make db`",
        "`departs_at` may be null",
        "wait for a go",
        "bastion host",
    ):
        assert fact in after
    assert len((root / "MEMORY.md").read_bytes()) < 0.75 * len(index)
    assert {finding.severity for finding in workflow.audit.findings} <= {"info"}
    assert not workflow.audit.kept
    assert sum(not isinstance(key, Typed) for key in keys) <= 3 * len(WALK)
