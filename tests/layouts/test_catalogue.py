import subprocess
import sys

import pytest

from memclean.layouts.catalogue import LAYOUTS, OPTIONS
from tests.command import memclean
from tests.stores import indexed, note, write_tree


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_layout_has_two_rules_of_one_name(layout):
    names = [rule.name for rule in LAYOUTS[layout].layout.rules]
    assert len(names) == len(set(names))


def test_a_rule_is_explained_in_the_same_words_in_every_layout():
    rules = [rule for listed in LAYOUTS.values() for rule in listed.layout.rules]
    texts = {(rule.name, rule.finds, rule.why, rule.repair) for rule in rules}
    assert len(texts) == len({rule.name for rule in rules})


def test_explain_gives_a_rule_once_with_its_severity_in_each_layout():
    out = memclean("explain", "field-missing").out
    assert out.startswith(
        "field-missing · warning in notes, schema, wiki, plain; critical in state\n"
    )
    assert out.count("Finds") == 1


def test_each_layout_s_options_are_on_the_command_line():
    names = {option.name for option in OPTIONS}
    assert names >= {"older-than", "force", "cli-versions", "edit-project-scope"}
    usage = memclean("audit", "--help").out
    assert all(f"--{name}" in usage for name in names)


def test_a_flag_reaches_its_layout(tmp_path):
    root = memclean("demo", "--layout", "wiki", "--to", tmp_path / "demo").out.strip()
    shared = tmp_path / ".claude" / "project" / "memory"
    shared.parent.mkdir(parents=True)
    (tmp_path / root).rename(shared)
    assert "fix-frontmatter" not in memclean("audit", shared, "--format", "json").out
    allowed = memclean("audit", shared, "--format", "json", "--edit-project-scope")
    assert "fix-frontmatter" in allowed.out


def test_an_audit_imports_no_other_layout_and_no_reader_that_it_does_not_use(tmp_path):
    root = write_tree(tmp_path / "memory", indexed({"a.md": note("a")}))
    script = "import sys; from memclean.cli.entry import run; run(); print(*sys.modules)"
    command = [sys.executable, "-c", script, "audit", str(root), "--no-sessions"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in LAYOUTS if f"memclean.layouts.{name}.layout" in imported] == ["notes"]
    assert not {"memclean.sources.project", "memclean.sources.transcripts", "git"} & {*imported}
