import pytest

from memclean.audit.keeps import basis_of_files
from memclean.model.settings import Keep, Settings
from tests.layouts.schema.pages import (
    HABITS,
    INES,
    QUAY,
    audit,
    mechanisms,
    pattern,
    person,
    project,
    rules_found,
    store,
)
from tests.stores import NOW, repaired


def fixed(path, text):
    return repaired(audit(store({path: text})), "fix-frontmatter")[path].decode()


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (INES, person(importance='"High"', status="active  # for now")),
        (INES, person(source_key=None, identities="\n  - email:ines@example.org")),
        (QUAY, project(role="team member", updated="1 Sep 2026")),
        (QUAY, "\ufeff" + project().replace("\n", "\r\n")),
        ("recipes/soup.md", "No keys are required here.\n"),
    ],
)
def test_valid_frontmatter_is_left_alone(path, text):
    assert rules_found(store({path: text})) == []


def test_updated_comes_from_the_newest_dated_content():
    body = "Began 2026-03-01. Rock found on 4 May 2026. Due 2027-01-01. https://x.org/2026-08-01"
    assert fixed(QUAY, project(body, updated=None)) == project(body, updated="2026-05-04")


def test_updated_never_comes_from_today():
    files = store({QUAY: project("No date here.", updated=None)})
    assert (rules_found(files), mechanisms(files)) == (["field-missing"], [])


def test_the_last_interaction_is_the_newest_bullet_s_own_date():
    body = "## Recent Interactions\n\n- 2026-08-02 — wants it by 2026-09-01.\n- 2026-07-01 — met."
    assert "last_interaction: 2026-08-02\n" in fixed(INES, person(body, last_interaction=None))


def test_a_page_without_frontmatter_gets_what_its_place_settles():
    text = fixed("goals/vision.md", "# Vision\n")
    assert text == "---\ntype: goals\ntimeframe: long-term\n---\n\n# Vision\n"


def test_a_judgement_is_never_filled_in():
    files = store({INES: person(name=None, importance=None)})
    (finding,) = audit(repaired(audit(files), "fix-frontmatter")).findings
    assert finding.message == "The frontmatter lacks importance."


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (INES, person(importance="critical")),
        (INES, person(last_interaction="last week")),
        (QUAY, project(role="boss")),
        (HABITS, pattern(decay="yearly")),
        (HABITS, pattern(updated="30.02.2026")),
    ],
)
def test_a_bad_value_is_reported(path, text):
    files = store({path: text})
    assert (rules_found(files), mechanisms(files)) == (["field-invalid"], [])


def test_a_wrong_type_and_bad_yaml_are_mended_together():
    text = fixed(HABITS, pattern(type="pattern", note="a: b"))
    assert text == pattern(note='"a: b"')


def test_the_log_says_what_was_mended_and_what_was_set():
    files = store({HABITS: pattern(type="pattern", note="a: b")})
    log = repaired(audit(files), "fix-frontmatter")["log.md"].decode()
    assert log.splitlines()[1:] == [
        f"- mended the YAML of {HABITS}",
        f"- set type to patterns on {HABITS}, from the page itself",
    ]


def test_a_keep_that_rests_on_the_whole_page_holds_until_the_page_changes():
    before = audit(store({INES: person(role=None)}))
    (finding,) = before.findings
    keep = Keep(finding.id, finding.rule, INES, basis_of_files(before.store, INES), NOW.date())
    settings = Settings(keeps={keep.id: keep})
    assert rules_found(store({INES: person(role=None)}), settings=settings) == []
    assert rules_found(store({INES: person("New.", role=None)}), settings=settings) == [
        finding.rule
    ]
