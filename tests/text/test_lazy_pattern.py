import re

import pytest

from memclean.text.lazy_pattern import lazy_pattern


def test_it_is_compiled_only_when_used():
    broken = lazy_pattern("(")
    with pytest.raises(re.error):
        broken.search("text")


def test_it_answers_like_the_compiled_pattern():
    pattern = lazy_pattern(r"(?P<word>a+)", re.IGNORECASE)
    assert pattern.search("bAa")["word"] == "Aa"
    assert pattern.sub("-", "bAab") == "b-b"
