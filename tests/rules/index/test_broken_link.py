import pytest

from tests.indexes import findings, store_with
from tests.stores import note


def broken(body):
    files = store_with(
        "- [A](a.md)\n", "archive/old", a=note("a", body), feedback_b=note("CI/CD way")
    )
    return [finding.message for finding in findings("broken-link", files)]


@pytest.mark.parametrize(
    "body",
    [
        "`[[:space:]]` and [[:alpha:]], if [[ -f x ]], m[[1]], [[1, 2]]",
        "[[feedback_b]] [[Feedback-B]] [[b]] [[feedback_b.md]] [[CI/CD way]] [[b#why|this]]",
        "[[old]]",
        "[setup](docs/setup.md), [readme](README.md), [up](../x.md), [code](main.py)",
        "The project has a gone.md.",
    ],
)
def test_leaves_alone(body):
    assert broken(body) == []


def test_finds_links_and_wikilinks():
    assert broken("[[gone]] and [it](lost.md)") == [
        "[[gone]] is not there.",
        "lost.md is not there.",
    ]


def test_a_wikilink_in_an_indexs_prose_is_only_a_hint():
    files = store_with("- [A](a.md) — unlike [[gone]]\n", "a")
    assert [finding.path for finding in findings("broken-link", files)] == ["MEMORY.md"]
