import pytest

from memclean.audit.groups import offered_groups
from memclean.layouts.notes.layout import NOTES
from memclean.layouts.wiki.layout import WIKI
from memclean.layouts.wiki.pages import pages_of
from tests.layouts.on_disk import audit_folder
from tests.layouts.wiki.pages import audit, page, rules_found
from tests.stores import indexed, note, repaired, write_tree

CLAUDE_NOTE = (
    "---\nname: n\ndescription: A fact\nmetadata:\n  node_type: memory\n  type: user\n---\nIt.\n"
)


def page_paths(files):
    return list(pages_of(audit(files).store))


@pytest.mark.parametrize(
    "text",
    [
        CLAUDE_NOTE,
        note("n", tier="2"),
        note("n", "A wiki page has\n\nocd: 2026-01-01\n"),
        note("n", "## Applies to\n\n- every repository"),
    ],
)
def test_a_plain_note_is_never_forced_into_wiki_shape(text):
    assert rules_found({**indexed({"n.md": text}), "a.md": page("a")}) == []


def test_the_janitor_s_own_files_are_no_pages():
    files = dict.fromkeys(("memory-index.md", "x-proposed.md"), "## Notes and lessons learned\n")
    assert rules_found({**files, "a.md": page("a")}) == []


def test_a_bare_file_goes_with_its_neighbours():
    notes = {f"n{number}.md": note(f"n{number}", f"Fact {number}.") for number in range(3)}
    assert page_paths({"a.md": page("a"), "bare.md": "It.\n"}) == ["a.md", "bare.md"]
    assert page_paths({"a.md": page("a"), "bare.md": "It.\n", **notes}) == ["a.md"]
    assert page_paths({"a.md": page("a"), "feedback_x.md": "It.\n"}) == ["a.md"]
    assert "bare.md" in page_paths({"a.md": page("a", "[[bare]]\n"), "bare.md": "It.\n", **notes})


def test_an_untyped_file_among_pages_is_a_page_unless_the_index_lists_it():
    untyped = {"b.md": "---\nname: b\n---\nIt.\n"}
    assert page_paths({"a.md": page("a"), **untyped}) == ["a.md", "b.md"]
    assert page_paths({"a.md": page("a"), **indexed(untyped)}) == ["a.md"]


def test_a_half_written_page_is_one_if_a_page_and_not_the_index_leads_to_it():
    linking = {"a.md": page("a", "[[n]]\n")}
    assert page_paths({**linking, "n.md": CLAUDE_NOTE}) == ["a.md", "n.md"]
    assert page_paths({**linking, **indexed({"n.md": CLAUDE_NOTE})}) == ["a.md"]


@pytest.mark.parametrize(
    ("folder", "files", "pages"),
    [
        (".claude/project/memory", indexed({"n.md": CLAUDE_NOTE}), ["n.md"]),
        ("declared-a-wiki", {"n.md": CLAUDE_NOTE}, ["n.md"]),
        ("declared-a-wiki", indexed({"n.md": CLAUDE_NOTE}), []),
    ],
)
def test_where_claude_code_keeps_no_notes_every_file_is_a_page(tmp_path, folder, files, pages):
    assert list(pages_of(audit_folder(write_tree(tmp_path / folder, files), WIKI).store)) == pages


def test_plain_notes_get_the_notes_layout_s_repairs_and_pages_stay_out_of_them():
    unnamed = "---\ndescription: A habit\ntype: user\n---\nLikes tea.\n"
    files = {**indexed({"user_m.md": unnamed}), "n.md": CLAUDE_NOTE, "a.md": page("a", tier=None)}
    result = audit(files)
    assert sorted(rules_found(files)) == [
        ("field-missing", "a.md"),
        ("field-missing", "user_m.md"),
        ("orphan", "n.md"),
    ]
    groups = {group.paths[0]: group for _, group in offered_groups(result)}
    assert sorted(groups) == ["MEMORY.md", "a.md", "archive/n.md.archived", "user_m.md"]
    assert b"lmd" not in groups["user_m.md"].changes[0].after
    assert b"a.md" not in repaired(result, "add-to-index")["MEMORY.md"]


def test_a_new_index_is_asked_for_only_by_plain_notes():
    assert ("index-missing", "MEMORY.md") in rules_found({"a.md": page("a"), "n.md": CLAUDE_NOTE})
    found = rules_found({"a.md": page("a"), "bare.md": "It.\n"})
    assert {path for _, path in found} == {"bare.md"}


def test_the_wiki_has_every_rule_of_the_notes_layout():
    assert {rule.name for rule in NOTES.rules} <= {rule.name for rule in WIKI.rules}
