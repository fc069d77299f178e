"""A store in a Claude folder that is not the current one."""

from pathlib import Path

from memclean.sources.slug import slug_of
from tests.command import memclean, report
from tests.stores import indexed, note, write_tree


def test_an_unpacked_demo_is_held_against_its_own_project(tmp_path):
    store = report(memclean("demo", "--to", tmp_path / "demo").out.strip())["store"]
    assert (Path(store["project"]), store["kept_by"]) == (
        tmp_path / "demo/code/ferry",
        "Claude Code",
    )


def test_a_clone_does_not_lead_to_a_project_outside_itself(tmp_path):
    private = write_tree(tmp_path / "private", {"CLAUDE.md": "Private.\n"})
    root = tmp_path / "clone/.claude/projects" / slug_of(private) / "memory"
    write_tree(root, indexed({"a.md": note("a", "A fact.")}))
    assert Path(report(root)["store"]["project"]) == tmp_path / "clone"
