from collections import Counter

from memclean.language.similarity.shortlist import shortlist
from memclean.language.similarity.tfidf import vectors_of


def pairs(texts):
    return shortlist(vectors_of([Counter(text.split()) for text in texts]))


def test_texts_with_nothing_in_common_give_no_pair():
    assert pairs(f"w{at}" for at in range(50)) == []
    assert pairs([""] * 50) == []


def test_finds_texts_that_share_rare_terms():
    assert pairs([*(f"w{at}" for at in range(50)), "quay berth tide", "quay tide"]) == [(50, 51)]


def test_texts_that_are_all_alike_give_few_pairs_each():
    assert 999 <= len(pairs(["quay berth tide"] * 1_000)) <= 5_000
