import unicodedata

import pytest
from msgspec.structs import replace

from memclean.model.snapshot import Skipped
from tests import command
from tests.indexes import findings, store_with
from tests.stores import snapshot_of, write_tree

A = "- [A](a.md) — a hook\n"


def dangling(files):
    return [(f.path, f.line, f.severity.value) for f in findings("dangling-link", files)]


@pytest.mark.parametrize(
    "line",
    [
        "- [A](./a.md#why), [A](a), [[A]]",
        "- [Outside](../blog/post.md), [Home](~/notes/x.md), [Root](/etc/x.md)",
        "- [Site](https://example.com/x.md), [Tool](mcp:memory), [Code](src/main.py)",
        "- Write entries as `[Title](file.md)`, or as [Title](<name>.md)",
        "- Write entries as <code>[Title](file.md)</code>",
        '<pre class="x">\n# Index\n\n- [Title](file.md) — `a` hook\n</pre>',
        "\n<PRE><code>- [Title](file.md)\n</code></PRE>",
        "<!-- - [Old](gone.md) -->",
        "- Conventions are in CLAUDE.md",
        "- `README.md` — start here",
        "- `docs/history.md` — the log",
        "- [A again](a.md) — compare it with schema.md and [[not-written-yet]]",
        "- Releasing: [[release-skill]]",
        "- [[team:deploy]] — in the shared store",
        "- Run the linter before editing changes.md",
        "\n## Reports in the project\n- `audit-1.md`: open\n- `audit-2.md`: closed",
    ],
)
def test_leaves_alone(line):
    assert dangling(store_with(f"{A}{line}\n", "a")) == []


@pytest.mark.parametrize("line", ["<code> [B](b.md)", "`<code>` [B](b.md) `</code>`"])
def test_a_tag_that_is_only_named_hides_no_link(line):
    assert dangling(store_with(f"{A}- {line}\n", "a"))


def test_spaces_and_unicode_forms_resolve():
    index = "- [A](my%20note.md)\n- [B](café.md)\n"
    assert dangling(store_with(index, "my note", unicodedata.normalize("NFD", "café"))) == []


@pytest.mark.parametrize("skipped", ["big/huge.md", "big"])
def test_a_skipped_file_is_not_missing(skipped):
    snapshot = snapshot_of(store_with("- [Huge](big/huge.md)\n- [[big/huge]]\n"))
    assert dangling(replace(snapshot, skipped={skipped: Skipped("too large")})) == []


@pytest.mark.parametrize(
    "line",
    [
        "- [Gone](gone.md) — a hook",
        "- [A](a.md) / [Gone](topics/gone.md)",
        "Deploys need the VPN, as [the runbook](gone.md) says.",
        "- [[gone]] — a hook",
        "- gone.md — a hook",
        "- **`gone.md`**: a hook",
        "- [Gone][g]\n\n[g]: gone.md",
        "- [A](A.md)",
    ],
)
def test_finds(line):
    assert dangling(store_with(f"{A}{line}\n", "a")) == [("MEMORY.md", 2, "critical")]


@pytest.mark.parametrize(
    ("index", "line"),
    [
        ("| Topic | File |\n|---|---|\n| A | a.md |\n| Gone | gone.md |\n", 4),
        ("- Testing is covered in a.md\n- Deploying is covered in gone.md\n", 2),
        ("## A\n- See `a.md` for more\n- A fact\n## B\n- See `gone.md` for more\n- A fact\n", 5),
        ("- a.md\n- gone.md\n", 2),
    ],
)
def test_finds_a_bare_name_whose_siblings_name_notes(index, line):
    assert dangling(store_with(index, "a")) == [("MEMORY.md", line, "critical")]


def test_finds_one_in_a_second_level_index():
    files = store_with("- [More](more.md)\n", "a", more=f"{A}- [Gone](gone.md)\n")
    assert dangling(files) == [("more.md", 2, "critical")]


@pytest.mark.parametrize("target", ["docs/setup.md", "README.md", ".claude/rules/x.md"])
def test_what_may_be_the_projects_file_is_not_critical(target):
    assert dangling(store_with(f"- [Doc]({target})\n")) == [("MEMORY.md", 1, "info")]


def test_the_project_settles_what_may_be_its_file(tmp_path):
    write_tree(tmp_path / "app", dict.fromkeys(["roadmap.md", "ops/vpn.md", "docs/a.md"], "Text\n"))
    links = ["a.md", "roadmap.md", "ops/vpn.md", "docs/a.md", "docs/gone.md", "gone.md"]
    files = store_with("".join(f"- [Doc]({link})\n" for link in links), "a")
    arguments = (write_tree(tmp_path / "memory", files), "--project", tmp_path / "app")
    found = command.findings("dangling-link", *arguments, "--no-sessions")
    assert [(f["line"], f["severity"]) for f in found] == [(6, "critical"), (5, "warning")]


def test_says_when_the_note_was_archived():
    (finding,) = findings("dangling-link", store_with(A, "archive/a"))
    assert finding.message == "a.md was archived."


def test_the_id_survives_other_edits():
    before, after = (findings("dangling-link", store_with(top + A)) for top in ("", "# Index\n"))
    assert before[0].id == after[0].id
