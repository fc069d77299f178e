import pytest

from tests.projects import audit_in, commit, messages
from tests.stores import groups_of, note, repaired


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    root = tmp_path_factory.mktemp("moved") / "app"
    files = ["src/Auth.php", "src/stays.php", "auth/callback", "api/routes/user.py", "run.sh"]
    commit(root, [*files, "old/a.py", "old/b.py", "web/[id]/my page.tsx", "docs/café.md"])
    moves = {"src/Auth.php": "tmp/Auth.php", "auth/callback": "hooks/callback", "old": "new"}
    commit(root, move={**moves, "run.sh": "bin/start.sh", "docs/café.md": "docs/my café.md"})
    moves = {"tmp/Auth.php": "lib/Auth.php", "api/routes/user.py": "api/views/user.py"}
    commit(root, move={**moves, "web": "site"}, subject="Tidy up")
    return root


@pytest.mark.parametrize(
    "body",
    [
        "The route /auth/callback, and `lib/Auth.php`.",
        "https://example.com/app/src/Auth.php and git@example.com:src/Auth.php",
        "`old/*.py`, old/**, `old/{a,b}.py` and `$ROOT/src/Auth.php`",
        "/Users/dana/app/src/Auth.php and vendor/src/Auth.php",
        "`src/Auth.php` was renamed in March.\n\nSo ignore mentions of `src/Auth.php`.",
        "`src/Auth.php` → `Auth`",
        "Use lib/Auth.php, not src/Auth.php.",
        "```\nError in src/Auth.php\n```",
        "The word old, and `src/never.php`.",
    ],
)
def test_what_is_no_stale_path(app, body):
    audit = audit_in(app, body)
    assert messages("path-moved", audit) + messages("path-gone", audit) == []


def test_a_chain_of_renames_is_followed_and_the_route_ignored(app):
    audit = audit_in(app, "`src/Auth.php` serves /auth/callback.")
    [finding] = [finding for finding in audit.findings if finding.rule == "path-moved"]
    assert finding.message == "src/Auth.php is now lib/Auth.php."
    assert finding.evidence[0].text.endswith(": Tidy up")
    assert finding.evidence[0].when == "2026-03-02"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "See **src/Auth.php**:12, (./src/Auth.php).",
            "See **lib/Auth.php**:12, (./lib/Auth.php).",
        ),
        ("`src/Auth.php:12` `src/Auth.php::check`", "`lib/Auth.php:12` `lib/Auth.php::check`"),
        (r"src\Auth.php", r"lib\Auth.php"),
        ("src/Auth.php를 보라", "lib/Auth.php를 보라"),
        ("Models are in `old/`.", "Models are in `new/`."),
        ("`routes/user.py`", "`api/views/user.py`"),
        ("```sh\n./run.sh --fast\n```", "```sh\n./bin/start.sh --fast\n```"),
        ("`web/[id]/my page.tsx`", "`site/[id]/my page.tsx`"),
        ("[Menu](docs/café.md#top)", "[Menu](docs/my%20café.md#top)"),
        ("ROOT/src/Auth.php", "ROOT/lib/Auth.php"),
    ],
)
def test_the_new_path_is_spelled_like_the_old(app, body, expected):
    body, expected = (text.replace("ROOT", str(app)) for text in (body, expected))
    assert repaired(audit_in(app, body), "update-path")["a.md"].decode() == note("a", expected)


def test_a_link_from_a_store_inside_the_project(app):
    audit = audit_in(app, "[Auth](../../src/Auth.php)", store=app / ".claude/memory")
    assert messages("path-moved", audit) == ["../../src/Auth.php is now ../../lib/Auth.php."]


def test_a_project_that_is_one_folder_of_its_repository(app):
    audit = audit_in(app / "api", "routes/user.py")
    assert messages("path-moved", audit) == ["routes/user.py is now views/user.py."]


def test_the_chain_follows_the_file_and_not_its_name(tmp_path):
    root = tmp_path / "app"
    commit(root, ["v1/api.py"])
    commit(root, move={"v1/api.py": "live/api.py"})
    commit(root, move={"live/api.py": "attic/api.py"})
    commit(root, ["live/api.py"])
    assert messages("path-moved", audit_in(root, "v1/api.py")) == ["v1/api.py is now attic/api.py."]


def test_a_line_break_in_a_new_name_never_reaches_a_note(tmp_path):
    root = tmp_path / "app"
    commit(root, ["src/a.py"])
    commit(root, move={"src/a.py": "src/a\n---\n.py"})
    audit = audit_in(root, "src/a.py")
    assert messages("path-moved", audit)
    assert groups_of(audit, "update-path") == []
