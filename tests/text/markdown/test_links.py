import pytest

from memclean.store.entries import pointers_of
from tests.stores import document_of


def targets(text):
    return [link.target for link in pointers_of(document_of(text))]


@pytest.mark.parametrize(
    "text",
    [
        "`[a](a.md)` and `[[b]]`",
        "```\n[a](a.md)\nb.md\n```",
        "<!-- [a](a.md)\n\nb.md -->",
        "[site](https://example.com/a.md) https://example.com/b.md",
        "[top](#top)",
        r"\[a](a.md)",
        "feedback_*.md, <name>.md, {slug}.md, a.mdx, a.md.bak",
        "[^1]: a footnote",
        "---\nsee: '[a](a.md)'\n---\n",
    ],
)
def test_these_point_to_no_file(text):
    assert targets(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[a](a.md) / [b](./b.md#why)", ["a.md", "./b.md"]),
        ("[the `[a=b]` selector](x.md)", ["x.md"]),
        ("[a [b] c](x.md)", ["x.md"]),
        ("[a](my%20note.md) [b](<my note.md>) [c](my note.md)", ["my note.md"] * 3),
        ("[a](a.md \"Title\") [b](b.md 'Title') [c](it's.md)", ["a.md", "b.md", "it's.md"]),
        ("[a](a(1).md) [b](c#-style.md)", ["a(1).md", "c#-style.md"]),
        (r"[a](a\_b.md) [b](sub\b.md)", ["a_b.md", "sub/b.md"]),
        ("[a long\n  title](a.md)", ["a.md"]),
        ("[[a]] [[b|alias]] [[c#part]] [[d\\|in a table]]", ["a", "b", "c", "d"]),
        ("[A][x] and [y]\n\n[X]: a.md\n[y]: <b.md> 'B'\n[z]: c.md", ["a.md", "b.md", "c.md"]),
        ("See `a.md`, **b.md** and sub/c.md.", ["a.md", "b.md", "sub/c.md"]),
        ("A stray <!-- here\n\n[a](a.md)\n\nand --> there", ["a.md"]),
        ("A \\` tick, [a](a.md) and `code`", ["a.md"]),
    ],
)
def test_targets(text, expected):
    assert targets(text) == expected
