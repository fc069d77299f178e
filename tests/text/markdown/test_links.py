import pytest
from hypothesis import given
from hypothesis import strategies as st

from memclean.model.snapshot import StoreFile
from memclean.store.document import Document
from memclean.store.entries import entries_of, pointers_of


def document(text):
    return Document("a.md", StoreFile(text.encode()))


def targets(text):
    return [link.target for link in pointers_of(document(text))]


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


def test_a_heading_keeps_its_code_and_its_own_hash():
    text = "# `x` in C#\n```\n# not one\n```\n## Closed ##\n"
    assert [heading.title for heading in document(text).headings] == ["`x` in C#", "Closed"]


def test_blocks_nest_and_keep_their_continuations():
    text = "# T\n**Rules**\n- a\n  wrapped\n  - b\n\n| x |\n|---|\n| y |\n\nOne\ntwo\n"
    entries = entries_of(document(text))
    assert [(entry.block.kind, entry.text) for entry in entries] == [
        ("heading", "# T"),
        ("heading", "**Rules**"),
        ("item", "- a\n  wrapped"),
        ("item", "  - b"),
        ("head", "| x |\n|---|"),
        ("row", "| y |"),
        ("text", "One\ntwo"),
    ]
    assert list(entries[3].block.ancestors()) == [entry.block for entry in entries[2::-1]]


PIECES = [
    *"[]()`<>|#\\ \n",
    "[[",
    "]]",
    "](",
    "]: ",
    "a.md",
    "x",
    "- ",
    "```",
    "<!--",
    "-->",
    "---\n",
]


@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_blocks_cover_any_text_and_hold_their_pointers(text):
    parsed = document(text)
    entries = entries_of(parsed)
    assert "".join(" ".join(entry.text for entry in entries).split()) == "".join(
        parsed.body.split()
    )
    for link in pointers_of(parsed):
        assert 0 <= link.start < link.end <= len(text)
        assert sum(link in entry.pointers for entry in entries) == 1
