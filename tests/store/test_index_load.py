import pytest

from memclean.model.settings import Settings
from memclean.store.index_load import load_of
from tests.indexes import audit, long_store


def load(index, **inputs):
    return load_of(audit({"MEMORY.md": index}, **inputs).store)


def lines(count, text="- a fact"):
    return f"{text}\n" * count


def test_without_an_index_there_is_no_load():
    assert load_of(audit({}).store) is None


@pytest.mark.parametrize(
    "index",
    [
        "",
        lines(200),
        "\n\n" + lines(200) + "\n\n",
        lines(100, "- " + "記" * 96),
        "---\nname: index\n---\n" + lines(200),
        lines(100) + "<!-- a comment\n\nof three lines -->\n" + lines(100),
        "x" * 25_000 + "\n",
    ],
)
def test_these_load_whole(index):
    assert load(index).first_cut_line is None


@pytest.mark.parametrize(
    ("index", "first_cut"),
    [
        (lines(201), 201),
        (lines(150, "x" * 168), 148),
        (lines(200, "x" * 125), 199),
        (lines(200, "🙂" * 99), 126),
        (lines(200, "x" * 124).replace("\n", "\r\n"), 199),
        ("<!-- free -->\n" + lines(201), 202),
        ("```\n<!-- counts -->\n```\n" + lines(198), 201),
        ("x" * 25_001, 1),
    ],
)
def test_where_the_cut_falls(index, first_cut):
    assert load(index).first_cut_line == first_cut


def test_limits_can_be_set():
    assert load(lines(11), settings=Settings(index_lines=10)).first_cut_line == 11


def test_cut_entries_name_their_notes():
    assert load_of(audit(long_store(201)).store).cut == ((201, "N 200", "n200.md"),)
