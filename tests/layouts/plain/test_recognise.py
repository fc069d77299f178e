import pytest

from memclean.layouts.catalogue import recognise
from memclean.layouts.plain.layout import PLAIN
from memclean.layouts.plain.recognise import recognises
from memclean.sources.machine import LocalMachine
from tests.layouts.on_disk import audit_folder
from tests.stores import write_tree


def machine(root, *names):
    return LocalMachine(write_tree(root, dict.fromkeys(names, "Some words.\n")))


@pytest.mark.parametrize(
    "names",
    [
        (),
        ("photo.png", "a/b/c/deep.md"),
        ("README.md",),
        ("README.md", "CLAUDE.md", "package.json", "docs/guide.md"),
        ("README.md", "TODO.md", "PLAN.md", "NOTES.md", "Cargo.toml", "src/main.rs"),
        ("README.md", "TODO.md", ".git/HEAD", "tool/a.py", "tool/b.py"),
        ("README.md", "memory-bank/progress.md"),
        ("one/.git/HEAD", "one/notes.md", "two/go.mod", "two/notes.md"),
    ],
)
def test_a_project_or_a_folder_without_markdown_is_no_store(tmp_path, names):
    assert not recognises(machine(tmp_path, *names))


def test_the_home_folder_is_no_store(home):
    assert not recognises(machine(home, "notes.md", "MEMORY.md"))
    assert not recognises(LocalMachine(home.parent))


def test_a_record_store_is_not_plain(tmp_path):
    assert not recognises(machine(tmp_path / ".ai/repo/sessions", "a.md"))


@pytest.mark.parametrize(
    "names",
    [
        ("style.md",),
        ("topics/style.md", "README.md"),
        ("a.md", "b.md", ".git/HEAD", "sync.sh"),
        ("projectbrief.md", "progress.md"),
        ("MEMORY.md", "memory/2026-03-01.md"),
        ("MEMORY.md", "SOUL.md", "package.json", "src/a.ts"),
        ("MEMORY.md", "memory_summary.md", "raw_memories.md"),
    ],
)
def test_a_folder_of_markdown_is_plain(tmp_path, names):
    assert recognise(machine(tmp_path, *names)).name == "plain"


@pytest.mark.parametrize(
    ("own", "others"),
    [
        (["MEMORY.md", "memory/a.md"], ["README.md", "docs/a.md"]),
        (["README.md", "docs/a.md"], ["node_modules/a/README.md", ".env"]),
    ],
)
def test_a_projects_code_is_not_read(tmp_path, own, others):
    machine(tmp_path, "package.json", "src/a.ts", *own, *others)
    assert list(audit_folder(tmp_path, PLAIN).store.documents) == own


def test_a_long_memory_that_only_opens_with_links_is_no_index(tmp_path):
    links = "".join(f"- [Elsewhere {at}](elsewhere-{at}.md)\n" for at in range(300))
    facts = "".join(f"- A fact, number {at}.\n" for at in range(900))
    assert (
        recognise(LocalMachine(write_tree(tmp_path, {"MEMORY.md": links + facts}))).name == "plain"
    )
