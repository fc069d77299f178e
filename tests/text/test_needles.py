import re

import pytest

from memclean.text import needles
from memclean.text.needles import Needles, matches_at, narrow


@pytest.fixture(params=["with the library", "without it"])
def words(request, monkeypatch):
    if request.param == "without it":
        monkeypatch.setattr(needles, "BytesAhoCorasick", None)
    return Needles([b"pass", b"password", b"aa", b"absent"])


def test_finds_words_that_overlap_at_the_offsets_of_the_text(words):
    text = narrow("é 密 password aaa pass")
    assert words.places(text) == {b"pass": [4, 17], b"password": [4], b"aa": [13, 14]}
    assert words.starts(text) == [4, 4, 13, 14, 17]


def test_a_match_hides_the_places_inside_it():
    matches = matches_at(re.compile("a+b"), "aab ac ab", [0, 1, 4, 7])
    assert [match.span() for match in matches] == [(0, 3), (7, 9)]
