import pytest
from hypothesis import given
from hypothesis import strategies as st

from memclean.model.errors import Refused
from memclean.text.frontmatter.edits import with_fields, without_field
from memclean.text.frontmatter.header import read_header
from memclean.text.frontmatter.strict_yaml import load
from tests.stores import fenced


@pytest.mark.parametrize(
    ("before", "under", "after"),
    [
        ("name: a", None, "name: a\ntype: user"),
        ("type:\nname: a", None, "type: user\nname: a"),
        ("type: usr   # who", None, "type: user   # who"),
        ("type: # who", None, "type: user # who"),
        ("name: a", "metadata", "name: a\nmetadata:\n  type: user"),
        ("metadata: \n    a: b\nz: 1", "metadata", "metadata: \n    a: b\n    type: user\nz: 1"),
        ("metadata:\n  a: b", None, "type: user\nmetadata:\n  a: b"),
        ("metadata:\n  type: x", None, "metadata:\n  type: user"),
        ("metadata: {a: b}", "metadata", "metadata: {a: b, type: user}"),
        ("metadata: {}", "metadata", "metadata: {type: user}"),
        ("metadata: {type: x, a: b}", None, "metadata: {type: user, a: b}"),
    ],
)
def test_a_field_is_set_in_place_or_added_in_the_headers_style(before, under, after):
    assert with_fields(fenced(before), {"type": "user"}, under) == fenced(after)


def test_name_and_description_lead():
    result = with_fields(fenced("type: user"), {"description": "b: c", "name": "a"})
    assert result == fenced('name: a\ndescription: "b: c"\ntype: user')


def test_a_text_without_a_header_gets_one():
    assert with_fields("Body\n", {"ocd": "2026-01-02"}) == fenced("ocd: 2026-01-02")


def test_nothing_goes_under_a_key_that_has_a_value():
    with pytest.raises(Refused, match="metadata holds a value"):
        with_fields(fenced("metadata: none"), {"type": "user"}, "metadata")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("metadata:\n  ocd: x\n  a: b", "metadata:\n  a: b"),
        ("metadata: {ocd: x, a: b}", "metadata: {a: b}"),
        ("metadata: {a: b, ocd: x}", "metadata: {a: b}"),
    ],
)
def test_a_field_is_removed(before, after):
    source = fenced(before)
    assert without_field(source, read_header(source).field("ocd")) == fenced(after)


@given(st.text() | st.text("a: #\"'\\-[]{}1.\n") | st.sampled_from(["no", "null", "1.10", "~"]))
def test_any_text_comes_back_from_yaml_as_it_was_set(value):
    source = with_fields("Body\n", {"name": value})
    header = read_header(source)
    assert load(source[header.start : header.end]) == {"name": value}
