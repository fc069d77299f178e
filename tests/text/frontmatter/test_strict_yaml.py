import pytest

from memclean.text.frontmatter.strict_yaml import BadYaml, load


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
