import gc
import re
from importlib import import_module
from pkgutil import walk_packages

import pytest

import memclean
from memclean.text.lazy_regex import LazyRegex, lazy_regex


def test_it_matches_with_its_flags():
    assert lazy_regex("a+", re.IGNORECASE).findall("aA b a") == ["aA", "a"]


def test_it_is_compiled_only_when_used():
    broken = lazy_regex("(")
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.search("")
    # The last test looks at every pattern that is alive.
    broken.pattern = ""


def test_every_pattern_of_the_package_compiles():
    for module in walk_packages(memclean.__path__, "memclean."):
        if not module.name.startswith(("memclean.__main__", "memclean.system.")):
            import_module(module.name)
    patterns = [one for one in gc.get_objects() if type(one) is LazyRegex]
    assert len(patterns) > 100
    assert all(isinstance(pattern.groups, int) for pattern in patterns)
