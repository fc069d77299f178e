import pytest

from memclean.layouts.wiki.facts import WikiFacts, WikiScope
from memclean.layouts.wiki.rules.answer_shaped import is_answer_shaped
from memclean.model.errors import Refused
from memclean.model.evidence import Evidence
from tests.layouts.wiki.pages import TODAY, audit, page, rules_found
from tests.verifier import answered


@pytest.mark.parametrize(
    "description",
    [
        "why are tide heights off by a factor of three",
        "Deploys: which branch is shipped?",
        "the build hangs after the linker step",
        "login returns 403 / token is refused",
        "Tide parser overview",
        "潮位が三倍になる",
    ],
)
def test_questions_symptoms_and_topics_are_not_answers(description):
    assert not is_answer_shaped(description)


@pytest.mark.parametrize(
    "description",
    [
        "Use pnpm to avoid the lockfile error",
        "The parser converts feet to metres on input",
        "The build hangs because the linker waits for a lock",
        "Fix: raise the pool size to 20",
    ],
)
def test_facts_and_fixes_are_answers(description):
    assert is_answer_shaped(description)


def test_only_the_person_rewords_a_description():
    result = audit({"a.md": page("a", description="Always convert on input")})
    assert all(offer.question for offer in result.offers)
    text = answered(result, "reword-description", "why: so high?")["a.md"]
    assert text == page("a", description='"why: so high?"', lmd=TODAY)
    with pytest.raises(Refused, match="empty"):
        answered(result, "reword-description", " ")


HUB = page("a", tier="hub", globs='["src/**"]')
PRIVATE = page("a", "The key is in /Users/ines/keys/.\n")


def in_scope(scope):
    return Evidence(layout=WikiFacts(scope=scope))


@pytest.mark.parametrize(
    ("text", "scope"),
    [
        (HUB, WikiScope.PROJECT),
        (HUB, None),
        (PRIVATE, WikiScope.LOCAL),
        (page("a"), WikiScope.LOCAL),
        (page("a", "Such as /home/user/app/.\n"), WikiScope.PROJECT),
    ],
)
def test_a_page_in_its_own_scope_is_left_alone(text, scope):
    assert rules_found({"a.md": text}, evidence=in_scope(scope)) == []


@pytest.mark.parametrize(
    ("text", "scope", "home"),
    [
        (HUB, WikiScope.LOCAL, "project scope"),
        (HUB, WikiScope.USER, "project scope"),
        (PRIVATE, WikiScope.PROJECT, "local scope"),
        (page("a", type="user"), WikiScope.PROJECT, "user scope"),
    ],
)
def test_a_page_in_the_wrong_scope_is_only_reported(text, scope, home):
    result = audit({"a.md": text}, evidence=in_scope(scope))
    (finding,) = result.findings
    assert (finding.rule, result.offers) == ("wrong-scope", ())
    assert finding.message.endswith(f"{home}.")
