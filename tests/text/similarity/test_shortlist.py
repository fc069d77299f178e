from array import array

from memclean.text.similarity.shortlist import shortlist


def texts(terms):
    return [array("I", some) for some in terms]


def test_texts_with_nothing_in_common_give_no_pair():
    assert shortlist(texts([at] for at in range(50))).pairs == []
    assert shortlist(texts([] for _ in range(50))).pairs == []


def test_finds_texts_that_share_rare_terms_and_counts_terms():
    found = shortlist(texts([*([at] for at in range(50)), [70, 71, 2**32 - 1], [70, 2**32 - 1]]))
    assert found == ([(50, 51)], {70: 2, 2**32 - 1: 2})


def test_texts_that_are_all_alike_give_few_pairs_each():
    assert 999 <= len(shortlist(texts([1, 2, 3] for _ in range(1_000))).pairs) <= 6_000
