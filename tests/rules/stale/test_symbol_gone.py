import pytest

from memclean.model.machine import Location
from tests.projects import LATER, audit_at, audit_in, commit, messages
from tests.stores import indexed, note

CODE = {
    "src/pool.py": "from lib import fetch_rows\n# old_limit was here\n"
    "def start_pool():\n    return os.getenv('POOL_WORKERS')\n"
    "parser.add_argument('--dry-run')\n",
    "src/stay.py": "def stop_pool(): pass\n",
    "package.json": '{"scripts": {\n  "test:slow": "vitest"\n}}\n',
    "Makefile": "seed-db: build\n\ttrue\n",
}
EMPTIED = {"src/pool.py": "pass\n", "package.json": "{}\n", "Makefile": "all:\n"}


@pytest.fixture
def app(tmp_path):
    commit(tmp_path / "app", CODE)
    return tmp_path / "app"


def gone(app, body, **fields):
    return messages("symbol-gone", audit_in(app, body, **fields))


@pytest.mark.parametrize(
    "body",
    [
        "Call `stop_pool`.",
        "Call `never_written`.",
        "Call `fetch_rows`.",
        "Mind `old_limit`.",
        "Call start_pool.",
        "`start_pool` is gone.",
        "The leak was in `start_pool`.",
        "Never call `start_pool`.",
        "- 338f05d: `start_pool` runs twice.",
        "## 2026-03-01\n\nCall `start_pool`.",
    ],
)
def test_what_is_left_alone(app, body):
    commit(app, EMPTIED, when=LATER)
    assert not gone(app, body)


@pytest.mark.parametrize(
    "code",
    ["pool.start_pool()", "POOL_WORKERS=4", "app --dry-run", "npm run test:slow", "make seed-db"],
)
def test_a_lost_name_is_reported_with_the_commit_that_took_it(app, code):
    commit(app, {"src/pool.py": CODE["src/pool.py"] + "pass\n"}, when=LATER)
    removal = commit(app, {**EMPTIED, "docs/pool.md": code}, when=LATER)
    commit(app, {"src/pool.py": "return\n"}, when=LATER)
    [message] = gone(app, f"Use `{code}`.")
    assert removal[:7] in message


def test_a_name_is_followed_to_the_file_that_had_it_last(app):
    commit(app, {**EMPTIED, "src/new.py": "def start_pool(): pass\n"}, when=LATER)
    assert not gone(app, "Call `start_pool`.")
    removal = commit(app, delete=["src/new.py"], when=LATER)
    assert removal[:7] in gone(app, "Call `start_pool`.")[0]


def test_a_double_negative_asks_for_the_name(app):
    commit(app, EMPTIED, when=LATER)
    assert gone(app, "Never query without `start_pool`.")


def test_of_several_definitions_the_last_to_go_is_named(app):
    commit(app, {"src/workers.py": "def start_pool(): pass\n"})
    commit(app, EMPTIED, when=LATER)
    removal = commit(app, delete=["src/workers.py"], when=LATER)
    assert removal[:7] in gone(app, "Call `start_pool`.")[0]


def test_a_name_that_was_only_exported_is_not_lost(app):
    commit(app, {"spec.go": "func parseSpec() {}\nfunc checkSpec() {}\n"})
    commit(app, {"spec.go": "func ParseSpec() {}\n"}, when=LATER)
    assert not gone(app, "Call `parseSpec`.")
    assert gone(app, "Call `checkSpec`.")


def test_a_note_written_after_the_loss_is_left_alone(app):
    commit(app, EMPTIED, when="2026-03-03T10:00:00Z")
    assert not gone(app, "Call `start_pool`.", created="2026-04-01")


def test_in_git_the_line_is_dated_and_not_the_note(app):
    def store(body):
        files = indexed({"a.md": note("a", body)})
        files["MEMORY.md"] += "- Set `POOL_WORKERS` to 4\n"
        return {f"memory/{path}": text for path, text in files.items()}

    commit(app, store("Call `start_pool`."))
    commit(app, EMPTIED, when=LATER)
    commit(app, store("Call `start_pool`.\n\nPass `--dry-run`."), when=LATER)
    audit = audit_at(Location(app / "memory", app))
    assert {f.path: f.key for f in audit.findings if f.rule == "symbol-gone"} == {
        "MEMORY.md": "POOL_WORKERS",
        "a.md": "start_pool",
    }
