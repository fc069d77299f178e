import random
from array import array

import pytest

from memclean.text.similarity.shortlist import few, many, shortlist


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


@pytest.mark.parametrize(("count", "vocabulary"), [(30, 60), (70, 40), (150, 400), (600, 9_000)])
def test_both_lookups_give_the_same_pairs(count, vocabulary):
    dice = random.Random(count)
    terms = [dice.sample(range(vocabulary), dice.randrange(30)) for _ in range(count)]
    terms += [[*some[1:], vocabulary] for some in terms[::7]]
    some = sorted(texts(terms), key=len)
    (ours, our_counts), (theirs, their_counts) = few.look_up(some), many.look_up(some)
    assert ours
    assert (set(ours), our_counts) == (set(theirs), their_counts)
