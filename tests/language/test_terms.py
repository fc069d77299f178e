import pytest

from memclean.language.terms import terms_of


def test_the_forms_of_a_word_are_one_term():
    assert terms_of("Migrating the running tests") == terms_of("a migration runs a test")


@pytest.mark.parametrize("words", ["internal internet", "transform transfer", "commit committee"])
def test_words_that_only_start_alike_are_two_terms(words):
    assert len(terms_of(words)) == 2


@pytest.mark.parametrize("sign", ["—", "…", "⚠️", "🚀"])
def test_a_sign_parts_words_like_a_space(sign):
    assert terms_of(f"tests{sign}running{sign}café") == terms_of("test run café")
    assert terms_of(f"tests{sign}running") == terms_of("test run")


def test_a_script_without_spaces_has_terms():
    assert terms_of("单元测试") <= terms_of("提交前运行单元测试")
