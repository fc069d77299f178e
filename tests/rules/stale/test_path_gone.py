import pytest

from memclean.model.machine import Location
from tests.projects import LATER, audit_at, audit_in, commit, git, messages, severities
from tests.stores import note, write_tree


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    root = tmp_path_factory.mktemp("gone") / "app"
    gone = ["jobs/sync.py", "dist/app.js", "src/main.rs", "src/back.py", "src/local.py"]
    gone += ["site/drafts/a.md", "cli/retry.py", "var/state.json", "tools/check_release.py"]
    commit(root, {"serve.py": "open(VAR / 'state.json', 'w')"})
    commit(root, [*gone, "cli/src/main.rs", "src/first.py", "memory/b.md"])
    commit(root, {".gitignore": "dist/\n"}, move={"src/first.py": "src/second.py"}, when=LATER)
    gone += ["src/second.py", "memory/b.md"]
    commit(root, delete=gone, subject="Drop the sync job", when=LATER)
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
        "Nothing is staged (checked: no `site/drafts` folder exists).",
        "删 cli/retry.py",
        "The server keeps its counters in `var/state.json`.",
        "## Sitzung vom 14.03.2026\n\n### Dateien\n\n- `jobs/sync.py` angepasst",
        "On 2026-03-14 we tuned `jobs/sync.py`.",
        "- [x] Tune `jobs/sync.py`",
        "Added a lock to `jobs/sync.py`.",
        "The lock expired too soon (`jobs/sync.py:40`).",
        "Do not bring back `jobs/sync.py`.",
        "In the billing repository, read `jobs/sync.py`.",
        "See [b](b.md) and memory/b.md.",
    ],
)
def test_what_is_not_gone(app, body):
    assert messages("path-gone", audit_in(app, body, store=app / "memory")) == []


def test_a_retired_note_is_not_held_to_its_paths(app):
    assert not messages("path-gone", audit_in(app, "Run `jobs/sync.py`.", superseded_by="b.md"))


def test_it_names_the_commit(app):
    short = git(app, "rev-parse", "HEAD~")[:7]
    audit = audit_in(app, "Old rows are deleted at night.\n\n**How to apply:** run `jobs/sync.py`.")
    [finding] = [finding for finding in audit.findings if finding.rule == "path-gone"]
    assert (finding.line, finding.message) == (8, f"jobs/sync.py was deleted in commit {short}.")
    assert finding.evidence[0].text.endswith(f"{short}: Drop the sync job")


@pytest.mark.parametrize(
    ("body", "description", "severity"),
    [
        ("Jeden Abend.", "Der Abgleich steht in jobs/sync.py", "info"),
        ("```sh\npython jobs/sync.py\n```", "Nightly work", "warning"),
        ("It is `tools/check_release.py`.", "What check-release does", "warning"),
        ("Shared locks live in `jobs/sync.py`.", "Locks", "info"),
        ("Never ship without `jobs/sync.py`.", "Releases", "info"),
        ("Be brief, as `jobs/sync.py` is.", "Style", "info"),
        ("**How to apply:** lock first (`jobs/sync.py:40`).", "Locks", "info"),
        ("**How to apply:** look in `jobs/`.", "Nightly work", "info"),
    ],
)
def test_only_a_file_that_the_note_relies_on_is_a_warning(app, body, description, severity):
    assert severities("path-gone", audit_in(app, body, description=description)) == [severity]


def test_a_folder_and_a_file_that_moved_before_it_went(app):
    short = git(app, "rev-parse", "HEAD~")[:7]
    assert messages("path-gone", audit_in(app, "Look in jobs/ and src/first.py.")) == [
        f"Cites {path}, which commit {short} deleted." for path in ("jobs/", "src/first.py")
    ]


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        ("**How to apply:** run jobs/sync.py.", ["warning"]),
        ("**How to apply:** run jobs/sync.py.\n\nDas Skript ist weg.", ["info"]),
        ("**How to apply:** jobs/sync.py ist weg.", ["info"]),
    ],
)
def test_a_note_that_changed_since_may_know_of_the_deletion(tmp_path, edited, expected):
    text = note("a", "**How to apply:** run jobs/sync.py.")
    commit(tmp_path, {"jobs/sync.py": "sync", "memory/a.md": text})
    commit(tmp_path, {"memory/a.md": note("a", edited)}, delete=["jobs/sync.py"])
    assert severities("path-gone", audit_at(Location(tmp_path / "memory", tmp_path))) == expected
