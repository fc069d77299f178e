import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from memclean.text.frontmatter.strict_yaml import BadYaml, is_plain, load

PIECES = [*"a0 :#\"'\\-_.,[]{}&*!|>?é\t\x85\xa0", ": ", " #", "2026-02-", "30", "0x", "0b", "T"]


def test_the_usual_header_is_plain():
    assert is_plain(
        'name: a-b\ndescription: "PR #1: a"\nmetadata: \n  type: user\n'
        "  originSessionId: 0b1c2d3e-1111\n  modified: 2026-03-04T05:06:07.890Z\n"
    )


@settings(max_examples=500)
@example(["2026-02-", "30"])
@example(["0x", "_"])
@given(
    st.lists(st.sampled_from(PIECES), max_size=4).flatmap(lambda p: st.sampled_from([p, ["a", *p]]))
)
def test_what_is_called_plain_loads_whole(pieces):
    written = "".join(pieces)
    if is_plain(f"key: {written}\n"):
        value = load(f"key: {written}\n")["key"]
        assert (
            not isinstance(value, str) or written.lstrip()[0] == '"' or value == written.strip(" ")
        )


@pytest.mark.parametrize(
    ("block", "reason"),
    [
        ("a: b: c", "not valid YAML"),
        ("a: 2026-02-30", "not valid YAML"),
        ("a: !!python/name:os.system", "not valid YAML"),
        ("a: " + "[" * 60_000, "not valid YAML|limit of 20 levels"),
        ("Some prose.", "not made of key: value lines"),
        ("- a", "not made of key: value lines"),
        ("a: " + "b" * 70_000, "limit of 65,536 characters"),
        ("a: " + "[" * 30 + "]" * 30, "limit of 20 levels"),
        ("a: &a [x]\nb: [" + "*a, " * 21 + "]", "limit of 20 aliases"),
    ],
    ids=range(9),
)
def test_a_refusal_names_its_reason(block, reason):
    with pytest.raises(BadYaml, match=reason):
        load(block)


def test_keys_that_trip_the_library_load():
    assert load("content: a\nhandler: b\n1: c") == {"content": "a", "handler": "b", 1: "c"}
