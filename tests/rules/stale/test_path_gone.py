import pytest

from tests.projects import audit_in, commit, git, messages
from tests.stores import write_tree


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    root = tmp_path_factory.mktemp("gone") / "app"
    gone = ["jobs/sync.py", "dist/app.js", "src/main.rs", "src/back.py", "src/local.py"]
    commit(root, [*gone, "cli/src/main.rs", "src/first.py", "memory/b.md"])
    commit(root, {".gitignore": "dist/\n"}, move={"src/first.py": "src/second.py"})
    commit(root, delete=[*gone, "src/second.py", "memory/b.md"], subject="Drop the sync job")
    commit(root, ["src/back.py"])
    return write_tree(root, {"src/local.py": "Not committed, but there."})


@pytest.mark.parametrize(
    "body",
    [
        "Build outputs are `dist/app.js` and `dist/`.",
        "`src/back.py` and `src/local.py`",
        "The CLI starts in `src/main.rs`.",
        "We deleted `tools/a_long_name/of_some_file.py`, `tools/more.py` and `jobs/sync.py`.",
        "`jobs/sync.py` no longer exists.",
        "The old `jobs/sync.py` polled.",
        "`jobs/sync.py` 已删除。",
        "See [b](b.md) and memory/b.md.",
    ],
)
def test_what_is_not_gone(app, body):
    assert messages("path-gone", audit_in(app, body, store=app / "memory")) == []


def test_it_names_the_commit(app):
    short = git(app, "rev-parse", "HEAD~")[:7]
    audit = audit_in(app, "Old rows are deleted at night.\n\nThe job is `jobs/sync.py`.")
    [finding] = [finding for finding in audit.findings if finding.rule == "path-gone"]
    assert (finding.line, finding.message) == (8, f"jobs/sync.py was deleted in commit {short}.")
    assert finding.evidence[0].text.endswith(f"{short}: Drop the sync job")


def test_a_folder_and_a_file_that_moved_before_it_went(app):
    audit = audit_in(app, "Look in jobs/ and src/first.py.")
    assert messages("path-gone", audit) == ["jobs/ and src/first.py were deleted."]
