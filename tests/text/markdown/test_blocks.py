from hypothesis import given
from hypothesis import strategies as st

from memclean.store.entries import entries_of, pointers_of
from tests.stores import document_of


def test_a_heading_keeps_its_code_and_its_own_hash():
    text = "# `x` in C#\n```\n# not one\n```\n## Closed ##\n"
    assert [heading.title for heading in document_of(text).headings] == ["`x` in C#", "Closed"]


def test_blocks_nest_and_keep_their_continuations():
    text = "# T\n**Rules**\n- a\n  wrapped\n  - b\n\n| x |\n|---|\n| y |\n\nOne\ntwo\n"
    entries = entries_of(document_of(text))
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
    parsed = document_of(text)
    entries = entries_of(parsed)
    assert "".join(" ".join(entry.text for entry in entries).split()) == "".join(
        parsed.body.split()
    )
    for link in pointers_of(parsed):
        assert 0 <= link.start < link.end <= len(text)
        assert sum(link in entry.pointers for entry in entries) == 1
