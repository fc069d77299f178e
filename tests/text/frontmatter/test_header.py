import pytest

from memclean.text.frontmatter.header import read_header
from tests.stores import fenced


def header_of(block):
    return read_header(fenced(block))


@pytest.mark.parametrize("text", ["", "# Title\n", "\n---\nname: a\n---\n", "---\nname: a\n"])
def test_only_a_fenced_block_on_line_one_is_a_header(text):
    assert read_header(text) is None


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Review rules: small, one topic", "Review rules: small, one topic"),
        ("see PR #12 first", "see PR #12 first"),
        ('"plan:" prefix means "propose"', '"plan:" prefix means "propose"'),
        ('"He said "no" twice"', 'He said "no" twice'),
        ("'It's fine'", "It's fine"),
        ("'It''s fine'  # a comment", "It's fine"),
        (r'"a \"b\" \u2014 c"', 'a "b" — c'),
        (r'"C:\Users\me"', r"C:\Users\me"),
        (">-\n  folded\n  # text", "folded # text"),
        ("wrapped\n  over: lines\n  # a comment", "wrapped over: lines"),
        ("\n  Rules: small", "Rules: small"),
    ],
)
def test_a_value_is_read_as_it_was_meant(written, meant):
    assert header_of(f"description: {written}\ntype: user").value("description") == meant


@pytest.mark.parametrize(
    "block",
    [
        "type: user",
        "Type : user",
        '"type": user',
        "type:user",
        "  name: a\n  type: user",
        "metadata: \n    node_type: memory\n    type: user",
        "metadata: # written by the agent\n\ttype: user",
        'metadata: {tags: [a, b], why: "x, type: y", type: user }',
        "type:\nmetadata:\n  type: user",
    ],
)
def test_a_key_is_found_in_any_style(block):
    assert header_of(block).value("type") == "user"


@pytest.mark.parametrize("block", ["source:\n  type: a", "metadata:\n  origin:\n    type: a"])
def test_a_key_of_something_else_is_not_the_notes(block):
    assert header_of(block).field("type") is None
