import random
import re

from memclean.text.search import matches_near

PHRASE = re.compile(r"\b(?:last +week|today)\b")


def spans(text):
    return [match.span() for match in matches_near(("week", "day"), 12, PHRASE, text)]


def test_the_edge_of_a_stretch_is_no_edge_of_a_word():
    assert spans("ballast    week") == spans("day    todays") == []


def test_it_finds_what_a_search_of_the_whole_text_finds():
    rng = random.Random(1)
    words = ["last", "week", "weeks", "today", "days", "ballast", " ", "something else"]
    found = 0
    for _ in range(300):
        text = " ".join(rng.choices(words, k=20))
        assert spans(text) == [match.span() for match in PHRASE.finditer(text)]
        found += len(spans(text))
    assert found > 300
