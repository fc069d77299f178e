"""The shipped hook, run by the real pre-commit from a real `git commit`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.command import report
from tests.platforms import needs_git
from tests.projects import commit, git
from tests.stores import indexed, note

ROOT = Path(__file__).parents[2]

pytestmark = needs_git


@pytest.fixture
def app(tmp_path, monkeypatch):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    # From this environment, since installing it anew would need the network.
    hook |= {"language": "system", "args": ["memory", "--fail-on", "warning"]}
    config = yaml.safe_dump({"repos": [{"repo": "local", "hooks": [hook]}]})
    store = indexed({"a.md": note("a", "**How to apply:** edit `src/pool.py`.")})
    files = {f"memory/{path}": text for path, text in store.items()}
    root = tmp_path / "app"
    commit(root, {**files, "src/pool.py": "size = 4\n", ".pre-commit-config.yaml": config})
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    subprocess.run([sys.executable, "-m", "pre_commit", "install"], cwd=root, check=True)
    return root


def refusal(app, *options):
    with pytest.raises(subprocess.CalledProcessError) as refused:
        git(app, "commit", "--message", "Change", *options)
    return refused.value.stderr.decode()


def test_it_stops_the_commit_that_moves_a_cited_file_until_the_note_follows(app):
    git(app, "mv", "src", "lib")
    assert "src/pool.py is now lib/pool.py" in refusal(app)
    file = app / "memory/a.md"
    file.write_text(file.read_text().replace("src/", "lib/"))
    git(app, "commit", "--all", "--message", "Move")
    assert git(app, "log", "-1", "--format=%s") == "Move"


def test_it_sees_what_commit_all_stages(app):
    (app / "src/pool.py").unlink()
    assert "src/pool.py was deleted in the staged change" in refusal(app, "--all")


@pytest.mark.parametrize("options", [(), ("--all",)])
def test_it_stops_an_index_that_links_to_a_note_which_is_not_added(app, options):
    index = app / "memory/MEMORY.md"
    index.write_text(index.read_text() + "- [b](b.md) — what to drink\n")
    (app / "memory/b.md").write_text(note("b", "Likes tea."))
    if not options:
        git(app, "add", index)
    assert "b.md is not added to git" in refusal(app, *options)
    git(app, "add", "memory")
    git(app, "commit", "--message", "Tea")
    git(app, "rm", "--cached", "memory/b.md")
    assert "b.md is not added to git" in refusal(app)


def test_a_hook_of_ones_own_lets_memory_be_that_is_not_staged_at_all(app, monkeypatch):
    index = app / "memory/MEMORY.md"
    index.write_text(index.read_text() + "- [b](b.md) — what to drink\n")
    (app / "memory/b.md").write_text(note("b", "Likes tea."))
    monkeypatch.setenv("GIT_INDEX_FILE", str(app / ".git/index"))
    assert not report(app / "memory")["findings"]
    git(app, "add", index)
    assert [found["rule"] for found in report(app / "memory")["findings"]] == ["dangling-link"]
