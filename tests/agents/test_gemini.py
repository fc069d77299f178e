import pytest

from memclean.audit.groups import offered_groups
from memclean.layouts.catalogue import recognise
from memclean.sources.machine import LocalMachine
from tests.agents.folders import FACT, audit, messages, rules, texts_after
from tests.command import memclean, report
from tests.stores import write_tree


def test_geminis_notes_need_no_frontmatter_and_its_skills_are_not_read(tmp_path):
    root = tmp_path / ".gemini/tmp/kiln/memory"
    result = audit(root, {"MEMORY.md": "- [Tests](a.md)\n", "a.md": FACT, "skills/a/b.md": FACT})
    assert recognise(LocalMachine(root)).name == "plain"
    assert not result.findings


FOLDERS = [
    "/home/jo/.gemini/tmp/kiln/memory/",
    "~/.gemini/tmp/kiln/memory/",
    "file:///home/jo/.gemini/tmp/kiln/memory/",
    "C:\\Users\\Jo Doe\\.gemini\\tmp\\kiln\\memory\\",
    "",
]
FORMS = ["- [About it]({}) — a hook\n", "- `{}` — a hook\n", "- Topic: see {}\n"]
in_every_form = pytest.mark.parametrize(
    "entry", [form.replace("{}", folder + "{}") for form in FORMS for folder in FOLDERS]
)


def listing(tmp_path, entry, names, files):
    index = "".join(map(entry.format, names))
    return audit(tmp_path / ".gemini/tmp/kiln/memory", {"MEMORY.md": index, **files})


@in_every_form
def test_a_dead_pointer_goes_and_an_orphan_is_listed_in_the_same_form(tmp_path, entry):
    files = {"a.md": FACT, "glaze.md": "# Glaze\n\nOrder glaze on Mondays.\n"}
    result = listing(tmp_path, entry, ["a.md", "gone.md"], files)
    assert messages(result) == ["gone.md is not there.", "The index does not lead to it."]
    assert "gone.md" not in texts_after(result, "remove-link")["MEMORY.md"]
    folder = max((folder for folder in FOLDERS if folder in entry), key=len)
    assert f"{folder}glaze.md" in texts_after(result, "add-to-index")["MEMORY.md"]


@in_every_form
def test_a_pointer_is_retargeted_in_its_own_form(tmp_path, entry):
    result = listing(
        tmp_path, entry, ["b.md", "db_tests.md"], {"db-tests.md": FACT, "b.md": "B.\n"}
    )
    index = texts_after(result, "retarget-link")["MEMORY.md"]
    assert index == entry.format("b.md") + entry.format("db-tests.md")


@in_every_form
def test_a_pointer_follows_a_merge(tmp_path, entry):
    result = listing(tmp_path, entry, ["b.md"], {"a.md": FACT, "b.md": FACT})
    assert texts_after(result, "merge", "keep left")["MEMORY.md"] == entry.format("a.md")


def test_another_projects_note_is_neither_dead_nor_this_ones(tmp_path):
    entry = "- /home/jo/.gemini/tmp/wheel/memory/{}\n"
    assert rules(listing(tmp_path, entry, ["a.md", "b.md"], {"a.md": FACT})) == ["orphan"]


def test_a_long_index_is_neither_cut_nor_folded(tmp_path):
    facts = "".join(f"- Shelf {at} holds item {at * 7}.\n" for at in range(250))
    result = audit(tmp_path / ".gemini/tmp/kiln/memory", {"MEMORY.md": facts, "a.md": FACT})
    assert "index-overflow" not in rules(result)
    assert set(texts_after(result, "add-to-index")) == {"MEMORY.md", "a.md"}


def test_of_the_global_folder_only_its_file_is_read(home):
    rule = "- Always run the booking tests against a real SQLite file, never a mock.\n"
    files = {"GEMINI.md": f"## Gemini Added Memories\n{rule}{rule}", "oauth_creds.json": "{}"}
    result = audit(home / ".gemini", {**files, "tmp/kiln/memory/a.md": FACT})
    assert list(result.store.documents) == ["GEMINI.md"]
    (group,) = [group for _, group in offered_groups(result)][:1]
    assert group.changes[0].after.decode() == f"## Gemini Added Memories\n{rule}"
    assert report(home / ".gemini/GEMINI.md")["store"]["kept_by"] == "Gemini CLI"


def test_the_global_folder_is_known_through_a_link(home):
    real = write_tree(home / "dotfiles/gemini", {"GEMINI.md": "- Tea.\n", "oauth_creds.json": "{}"})
    (home / ".gemini").symlink_to(real)
    assert list(audit(real, {}).store.documents) == ["GEMINI.md"]


def test_a_copy_of_the_global_file_is_a_store_but_a_project_with_one_is_not(tmp_path):
    root = write_tree(tmp_path / "tmp/copy/memory", {"GEMINI.md": "- Likes tea.\n"})
    assert report(root)["store"]["kept_by"] == "Gemini CLI"
    assert memclean("audit", write_tree(root, {"main.py": ""})).status == 3
