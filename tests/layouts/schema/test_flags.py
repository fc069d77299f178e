import pytest

from memclean.model.errors import Refused
from tests.layouts.schema.pages import (
    ENTRY,
    HABITS,
    INES,
    PRIORITIES,
    QUAY,
    audit,
    mechanisms,
    pattern,
    person,
    priorities,
    project,
    rules_found,
    store,
)
from tests.verifier import answered


def bullets(count):
    return "".join(f"- 2026-01-01 — item {number}\n  - a detail\n" for number in range(count))


@pytest.mark.parametrize(
    "files",
    [
        {PRIORITIES: priorities(updated="2026-09-14")},
        {HABITS: pattern(updated="2026-08-16")},
        {HABITS: pattern("Early.^[source: email, 2026-08-01, trust: high]")},
        {HABITS: pattern("# Habits\n\n<!-- none yet -->")},
        {INES: person(f"## Recent Interactions\n{bullets(30)}## Projects\n{bullets(1)}")},
        {QUAY: project(f"## Current State\n### Blockers\n{bullets(5)}### Risks\n{bullets(9)}")},
        {INES: person(identities="[slack:U1]"), "people/b.md": person(identities="[teams:U1]")},
        {INES: person(), "people/namesake.md": person(source_key="other@example.org")},
    ],
)
def test_this_is_not_flagged(files):
    assert rules_found(store(files)) == []


@pytest.mark.parametrize(
    ("rule", "files"),
    [
        ("stale-page", {PRIORITIES: priorities(updated="2026-09-13")}),
        ("stale-page", {HABITS: pattern(updated="2026-08-15")}),
        ("unsourced-claim", {HABITS: pattern("Starts early.")}),
        ("over-ceiling", {INES: person(f"## Recent Interactions\n{bullets(31)}")}),
        ("over-ceiling", {QUAY: project(f"## Current State\n**Blockers:**\n{bullets(6)}")}),
        ("over-ceiling", {"projects/quay/log.md": "## [2026-01-01] ingest | x\n" * 1001}),
        ("duplicate-identity", {INES: person(), "people/b.md": person()}),
        (
            "duplicate-identity",
            {INES: person(), "people/b.md": person(identities="\n  - email:Ines@example.org")},
        ),
    ],
)
def test_this_is_flagged_and_not_repaired(rule, files):
    assert (rules_found(store(files)), mechanisms(store(files))) == ([rule], [])


def test_a_source_key_comes_only_from_the_person():
    other = {"people/b.md": person(source_key="bo@example.org")}
    result = audit(store({INES: person(source_key=None, email="ines@example.org"), **other}))
    assert [offer.mechanism for offer in result.offers if not offer.question] == ["log-review"]
    after = answered(result, "set-identity", " U01 ")
    assert "source_key: U01\n" in after[INES]
    assert after["log.md"] == f"{ENTRY}- set the source_key of {INES}\n"
    with pytest.raises(Refused, match=r"belongs to people/b\.md"):
        answered(result, "set-identity", "Bo@example.org")
    with pytest.raises(Refused, match="one line"):
        answered(result, "set-identity", "")
