from tests.stores import audit_of, found, groups_of, indexed, note


def test_indexes_readmes_archives_and_misfenced_notes_are_left_alone():
    files = indexed({"a.md": "\ufeff" + note("a"), "b.md": "\n" + note("b")})
    files |= {"README.md": "# About\n", "archive/c.md": "Old.\n"}
    assert found("frontmatter-missing", files) == []


def test_a_header_shown_in_a_code_block_is_none():
    [finding] = found("frontmatter-missing", indexed({"a.md": f"Like so:\n```\n{note('a')}```\n"}))
    assert finding.message == "No frontmatter."


def test_an_empty_note_gets_no_header():
    files = indexed({"a.md": " \n"})
    assert found("frontmatter-missing", files)[0].message == "The note is empty."
    assert groups_of(audit_of(files), "fix-frontmatter") == []
