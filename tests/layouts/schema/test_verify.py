import pytest

from memclean.audit.groups import build_group
from memclean.edits.offer import Offer
from memclean.model.errors import Refused
from tests.fakes import fake_token
from tests.layouts.on_disk import by_hand
from tests.layouts.schema.pages import (
    ENTRY,
    HABITS,
    INES,
    PRIORITIES,
    QUAY,
    audit,
    pattern,
    person,
    priorities,
    project,
    store,
)
from tests.verifier import edited

TOKEN = fake_token()
SOURCE = "^[source: email, 2026-08-01, trust: low]"
LONG = "Berth one is deep.\nCranes run on rails.\nFog is common.\nPilots board outside.\n"
FILES = {
    **store(
        {
            INES: person(f"Likes tea.{SOURCE}\n\nIs waiting for the dates.\n\nUses {TOKEN} daily."),
            "people/bo.md": person(source_key=None, role=None, importance="huge"),
            QUAY: project(LONG, updated=None),
            HABITS: pattern("- Starts early. (inferred)\n- Skips lunch."),
            PRIORITIES: priorities("- [ ] Book the barge.\n- Pay.", updated="2026-08-01"),
        }
    ),
    "log.md": "## [then] ingest\n- one\n",
}


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("people/bo.md", "huge", "low"),
        ("people/bo.md", "importance", "source_key: bo@example.org\nimportance"),
        (INES, "ines@example.org", "vale@example.org"),
        (INES, f"\n\nUses {TOKEN} daily.", ""),
        (INES, "the dates.", "the closure dates. (done)"),
        (QUAY, "Fog is common.\n", ""),
        (QUAY, "role: owner", "role: owner\nupdated: 2026-05-01"),
        (HABITS, "lunch.", "lunch. (inferred)"),
        (HABITS, "- Starts early. (inferred)\n", ""),
        (PRIORITIES, "[ ]", "[x]"),
        (PRIORITIES, "2026-08-01\ndecay: daily\n---\n", "2026-09-15\ndecay: daily\n---\n- Dredge."),
    ],
)
def test_a_person_may_make_this_edit_and_it_is_logged(path, old, new):
    after = edited(audit(FILES), path, old, new)
    assert after[path] == FILES[path].replace(old, new)
    assert after["log.md"].endswith(f"{ENTRY}- edit {path}\n")


@pytest.mark.parametrize("mechanism", ["edit", "fix-frontmatter"])
@pytest.mark.parametrize(
    ("path", "old", "new", "reason"),
    [
        (HABITS, " (inferred)", "", "never promoted"),
        (HABITS, "lunch.", f"lunch.{SOURCE}", "footnote is never added"),
        (INES, "trust: low", "trust: high", "footnote is never added or changed"),
        (INES, "Is waiting for the dates.\n", "", "commitment on line 13"),
        (PRIORITIES, "- [ ] Book the barge.\n", "", "commitment on line 7"),
        (PRIORITIES, "- Pay.", "- Rest.", "commitment on line 8"),
        (PRIORITIES, "2026-08-01", "2026-09-15", "never bumped"),
        (QUAY, "role: owner", "role: owner\nupdated: 2026-09-15", "never bumped"),
        (QUAY, LONG, "All new.", "wholesale"),
        ("people/bo.md", "importance", "source_key: ines@example.org\nimportance", "never copied"),
        ("log.md", "- one\n", "", "only grows"),
    ],
)
def test_this_is_refused(mechanism, path, old, new, reason):
    with pytest.raises(Refused, match=reason):
        edited(audit(FILES), path, old, new, mechanism)


def test_no_repair_derives_an_identity():
    with pytest.raises(Refused, match="never derived"):
        edited(audit(FILES), "people/bo.md", "name", "source_key: bo\nname", "fix-frontmatter")


def test_no_page_is_merged_away():
    offer = Offer("edit", "Join two pages", (), lambda draft, _: draft.delete("people/bo.md"))
    with pytest.raises(Refused, match="never removed"):
        build_group(audit(FILES), offer)


def test_a_stale_page_cannot_shed_its_date():
    result = audit(store({HABITS: pattern(updated="2026-01-01")}))
    with pytest.raises(Refused, match="never taken away"):
        by_hand(result, HABITS, pattern(updated=None))
