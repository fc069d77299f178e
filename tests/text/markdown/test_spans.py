import pyromark
import pytest
from hypothesis import given
from hypothesis import strategies as st

from memclean.store.entries import entries_of
from memclean.text.markdown import tables
from memclean.text.markdown.blocks import heading_title
from memclean.text.markdown.spans import code_spans
from tests.stores import document_of, found, note


def spans(text):
    return [(span.kind, text[span.start : span.end]) for span in code_spans(text)]


def targets(text):
    return [link.target for link in document_of(text).links]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("opening", ["", "\ufeff", "日本語 🙂 é\n\n"])
@pytest.mark.parametrize(
    "example",
    [
        "An entry looks like this:\n\n    - [Name](sample.md) - what it says",
        "An entry looks like this:\n\n\t- [Name](sample.md)",
        "An entry looks like `- [Name](sample.md)\nand its hook`.",
        "- Write ``one\n  [Name](sample.md)`` a line",
        "| Form |\n|---|\n| `[[sample|Name]]` or `a|b` | `[Name](sample.md)` |",
        "<!-- form --> `[Name](sample.md)`",
        "<details>\n```\n[Name](sample.md)\n```\n</details>",
    ],
)
def test_an_example_in_code_is_no_link(example, opening, line_end):
    index = f"{opening}{example}\n\n- [A](a.md)\n".replace("\n", line_end)
    files = {"MEMORY.md": index.encode(), "a.md": note("a")}
    assert found("dangling-link", files) == found("orphan", files) == []


@pytest.mark.parametrize(
    "text",
    [
        "- ```\n  never closed\n- [a](a.md)",
        "- outer\n    - [a](a.md)",
        "- outer\n\n    [a](a.md)",
        "Topics:\n    - [a](a.md)",
        "- a stray ` here\n- [a](a.md) and ` there",
        "\n• a stray ` here\n• [a](a.md) and ` there",
        "| x |\n|---|\n| a stray ` |\n| [a](a.md) ` |",
        "<details>\n- [a](a.md)\n</details>",
        "<!-- never closed\n\n[a](a.md)",
        "<!-- pinned --> [a](a.md)",
    ],
)
def test_a_link_beside_code_or_markup_is_a_link(text):
    assert targets(text) == ["a.md"]


def test_offsets_count_characters():
    text = "\ufeff```\né\n```\r\n漢字 🙂 `ü` \udc80 <!-- ß -->\r\n\r\n      ñ\r\n"
    assert spans(text) == [
        ("fence", "```\né\n```"),
        ("code", "`ü`"),
        ("comment", "<!-- ß -->"),
        ("fence", "ñ"),
    ]


def test_an_underlined_line_is_a_heading_and_one_block():
    document = document_of("Notes\n=====\n\nÉquipe\n---\n- [a](a.md)\n")
    assert [heading[:2] for heading in document.headings] == [(1, "Notes"), (2, "Équipe")]
    *_, heading, item = entries_of(document)
    assert heading.text == "Équipe\n---"
    assert heading_title(document.text, item.block.heading) == "Équipe"


@pytest.mark.parametrize(
    "text",
    [
        "Text.\n\n---\nname: a\n---\n",
        "A paragraph\nof two lines\n---\n",
        "<<<<<<< HEAD\n\nours\n=======\ntheirs\n>>>>>>> other\n",
        "A list to come\n-\n",
        "> # Quoted\n\n- # Listed\n\n#\n",
        "Run:\n\n    # a comment\n",
    ],
)
def test_these_are_no_headings(text):
    assert document_of(text).headings == []


@pytest.mark.parametrize("row", [r"| a | b \| c |", r"a | b \| c", r"  | a | b \| c"])
def test_a_rows_outer_bars_are_optional(row):
    assert tables.cell_texts(row) == ["a", r"b \| c"]


PIECES = ["`", "``", "```", "~~~", "\n", "\n\n", "    ", "- ", "> ", "é ", " [a](a.md) "]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_plain_links_are_those_of_commonmark(text):
    assert len(targets(text)) == pyromark.html(text).count("<a href")


@given(
    st.lists(st.sampled_from([*PIECES, *"|#\t\r\\=", "---", "<!--", "-->"]), max_size=40).map(
        "".join
    )
)
def test_spans_are_in_order_and_never_overlap(text):
    edges = [edge for span in code_spans(text) for edge in (span.start, span.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
