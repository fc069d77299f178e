import pytest

from memclean.audit.groups import build_group
from memclean.model.machine import Location
from tests.projects import LATER, audit_at, audit_in, commit, messages, severities
from tests.stores import groups_of, note, repaired


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    root = tmp_path_factory.mktemp("moved") / "app"
    files = ["src/Auth.php", "src/stays.php", "auth/callback", "api/routes/user.py", "run.sh"]
    commit(root, [".vscode/settings.json"])
    commit(root, [*files, "old/a.py", "old/b.py", "web/[id]/my page.tsx", "docs/café.md"])
    moves = {"src/Auth.php": "tmp/Auth.php", "auth/callback": "hooks/callback", "old": "new"}
    commit(
        root,
        move={**moves, "run.sh": "bin/start.sh", "docs/café.md": "docs/my café.md"},
        when=LATER,
    )
    moves = {"tmp/Auth.php": "lib/Auth.php", "api/routes/user.py": "api/views/user.py"}
    commit(root, move={**moves, "web": "site", ".vscode": ".code"}, subject="Tidy up", when=LATER)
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
        "In every project, put it in `.vscode/settings.json`.",
        "In the billing repository, edit `src/Auth.php`.",
        "Im Projekt Kasse steht es in `src/Auth.php`.",
        "`older/` -> `old/`",
        "`src/Auth.php` heißt jetzt `tmp/Auth.php`.",
        "# 2026年3月2日\n\n- 修改 `src/Auth.php`",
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
    assert finding.evidence[0].when == "2026-07-01"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "See **src/Auth.php**:12, (./src/Auth.php).",
            "See **lib/Auth.php**:12, (./lib/Auth.php).",
        ),
        ("`src/Auth.php:12` `src/Auth.php::check`", "`lib/Auth.php:12` `lib/Auth.php::check`"),
        (r"src\Auth.php", r"lib\Auth.php"),
        ("In app, edit `src/Auth.php`.", "In app, edit `lib/Auth.php`."),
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
    assert "[Auth](../../lib/Auth.php)" in repaired(audit, "update-path")["a.md"].decode()


def test_a_project_that_is_one_folder_of_its_repository(app):
    audit = audit_in(app / "api", "routes/user.py")
    assert messages("path-moved", audit) == ["routes/user.py is now views/user.py."]


def test_the_chain_follows_the_file_and_not_its_name(tmp_path):
    root = tmp_path / "app"
    commit(root, ["v1/api.py"])
    commit(root, move={"v1/api.py": "live/api.py"}, when=LATER)
    commit(root, move={"live/api.py": "v2/api.py"})
    commit(root, ["live/api.py"])
    assert messages("path-moved", audit_in(root, "v1/api.py")) == ["v1/api.py is now v2/api.py."]


def test_a_line_break_in_a_new_name_never_reaches_a_note(tmp_path):
    root = tmp_path / "app"
    commit(root, ["src/a.py"])
    commit(root, move={"src/a.py": "src/a\n---\n.py"})
    audit = audit_in(root, "src/a.py")
    assert messages("path-moved", audit)
    assert groups_of(audit, "update-path") == []


def test_a_store_that_every_project_loads_cites_this_one_only_by_absolute_path(app):
    location = Location(app.parent / "memory", app, is_shared=True)
    audit = audit_at(location, {"a.md": note("a", f"`old/a.py` and {app}/src/Auth.php")})
    assert messages("path-moved", audit) == [f"{app}/src/Auth.php is now {app}/lib/Auth.php."]


def test_each_path_of_a_note_can_be_unticked(app):
    audit = audit_in(app, "`src/Auth.php` calls `old/a.py`.")
    [offer] = [offer for offer in audit.offers if offer.mechanism == "update-path"]
    [change] = build_group(audit, offer, unticked={offer.findings[0].id}).changes
    assert change.after.decode() == note("a", "`src/Auth.php` calls `new/a.py`.")


def test_a_record_stays_beside_the_advice_that_is_updated(app):
    body = "Edit `PATH`.\n\n## 2026-03-02\n\nTuned `src/Auth.php`."
    after = repaired(audit_in(app, body.replace("PATH", "src/Auth.php")), "update-path")
    assert after["a.md"].decode() == note("a", body.replace("PATH", "lib/Auth.php"))


@pytest.mark.parametrize(
    "body",
    [
        "Added a check to `src/Auth.php`.",
        "`src/Auth.php`: siehe 3f9a1c2.",
        "**Why:** `src/Auth.php` leaks.",
        "Die Einstellungen stehen in `.vscode/settings.json`.",
        "Run `cd api && python routes/user.py`.",
        "The routes are in `api/routes/user.py`.",
        "Read docs/café.md first.",
        "In billing-service, edit `src/Auth.php`.",
        "In billing, edit `src/Auth.php`.",
        "Edit `src/Auth.php` in `billing-service`.",
        "Ledger has its own copy of Auth, so in Ledger edit `src/Auth.php`.",
        "## billing-service\n\nEdit `src/Auth.php`.",
        "Files of billing-service:\n\n- `src/Auth.php`",
        "Billing has a separate repo.\n\nEdit `src/Auth.php`.",
        "Edit `src/Auth.php` at example.com/acme/billing.",
        "Upstream keeps the check in `src/Auth.php`.",
        "Ledger's check lives in `src/Auth.php`.",
        "The bug lived in `src/Auth.php` for a year.",
        "The user said:\n\nLook at `src/Auth.php`.",
        "Der Fehler lag damals in `src/Auth.php`.",
        "Gestern `src/Auth.php` repariert.",
        "src/Auth.php를 보라",
    ],
)
def test_no_update_where_the_sentence_might_become_false(app, body):
    audit = audit_in(app, body)
    assert messages("path-moved", audit)
    assert groups_of(audit, "update-path") == []


def test_an_update_is_never_preselected(app):
    audit = audit_in(app, "Edit `src/Auth.php`.")
    [finding] = [finding for finding in audit.findings if finding.rule == "path-moved"]
    assert audit.offers_for(finding)[0].mechanism == "update-path"
    assert audit.preselected([finding], audit.offers_for(finding)) is None


CODE = "".join(f"def step_{n}(): pass\n" for n in range(40))
EDITED = CODE.replace("step_7(", "stage_7(")
HALF = CODE[: len(CODE) * 2 // 3]


@pytest.mark.parametrize(
    ("before", "after", "body", "is_sure"),
    [
        ({"a/x.py": CODE}, {"b/x.py": EDITED}, "`step_8` is in a/x.py.", True),
        ({"a/x.py": CODE}, {"b/x.py": EDITED}, "`step_7` is in a/x.py.", False),
        ({"a/x.py": CODE}, {"b/x.py": EDITED}, "See a/x.py:12.", False),
        ({"a/x.py": CODE}, {"b/x.py": EDITED}, "Siehe a/x.py, Zeile 12.", False),
        ({"a/x.py": CODE}, {"b/y.py": EDITED}, "See a/x.py.", False),
        ({"a/x.py": CODE}, {"b/x.py": HALF, "b/y.py": CODE[len(HALF) :]}, "See a/x.py.", False),
        ({"a/x.py": CODE}, {"b/x.py": CODE, "c/x.py": CODE}, "See a/x.py.", False),
        ({"a/x.py": CODE}, {"archive/x.py": CODE}, "Run a/x.py.", False),
        ({"a/x.py": ""}, {"b/x.py": ""}, "See a/x.py.", False),
        ({"a/x": "x", "a/y": "y", "a/z": "z"}, {"b/x": "x", "b/y": "y", "c/z": "z"}, "a/", False),
        ({"a/x": "x"}, {"memory/x": "x"}, "Everything in a/ is generated.", False),
    ],
)
def test_only_a_sure_rename_is_a_warning_and_offered(tmp_path, before, after, body, is_sure):
    commit(tmp_path, {**before, "memory/a.md": note("a", body)})
    commit(tmp_path, after, delete=before)
    audit = audit_at(Location(tmp_path / "memory", tmp_path))
    assert severities("path-moved", audit) == ["warning" if is_sure else "info"]
    assert bool(groups_of(audit, "update-path")) == is_sure


def test_a_file_that_was_split_after_its_move_is_not_offered(tmp_path):
    commit(tmp_path, {"a/x.py": CODE, "memory/a.md": note("a", "The steps are in a/x.py.")})
    commit(tmp_path, move={"a": "b"})
    commit(tmp_path, {"b/x.py": "import steps\n", "b/steps.py": CODE})
    audit = audit_at(Location(tmp_path / "memory", tmp_path))
    assert (severities("path-moved", audit), groups_of(audit, "update-path")) == (["info"], [])


@pytest.mark.parametrize(
    ("first", "then", "expected", "is_offered"),
    [
        ("Siehe a/x.py.", "Siehe a/x.py.\r\n\r\nUnd mehr.", ["warning"], True),
        ("Siehe a/x.py.", "Früher stand es in a/x.py.", ["info"], False),
        ("Nichts.", "Früher stand es in a/x.py.", [], False),
    ],
)
def test_git_dates_the_line_and_not_the_note(tmp_path, first, then, expected, is_offered):
    commit(tmp_path, {"a/x.py": CODE, "memory/a.md": note("a", first)})
    commit(tmp_path, {"memory/a.md": note("a", then)}, move={"a": "b"})
    audit = audit_at(Location(tmp_path / "memory", tmp_path))
    assert severities("path-moved", audit) == expected
    assert bool(groups_of(audit, "update-path")) == is_offered


@pytest.mark.parametrize(
    ("fields", "expected"),
    [({"modified": "2026-02-01"}, ["warning"]), ({}, ["info"]), ({"created": "2026-04-01"}, [])],
)
def test_a_note_outside_git_is_dated_by_its_own_dates(tmp_path, fields, expected):
    commit(tmp_path / "app", ["a/x.py"], when="2026-01-01T10:00:00Z")
    commit(tmp_path / "app", move={"a": "b"})
    assert severities("path-moved", audit_in(tmp_path / "app", "See a/x.py.", **fields)) == expected
