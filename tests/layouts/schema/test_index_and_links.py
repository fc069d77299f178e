import pytest

from tests.layouts.schema.pages import (
    ENTRY,
    HABITS,
    INES,
    PRIORITIES,
    QUAY,
    audit,
    index,
    mechanisms,
    pattern,
    person,
    priorities,
    project,
    rules_found,
    store,
)
from tests.stores import repaired


def test_a_sound_store_is_quiet():
    links = "[Ines](../../people/ines_vale.md#role), [here](../quay/), [web](https://x.org/a.md)"
    quiet = "`[code](gone.md)` and [outside](../../../schema.md)"
    files = store({INES: person(), QUAY: project(f"{links} {quiet}"), HABITS: pattern()})
    unlisted = ["log.md", "projects/quay/log.md", "projects/quay/log.archive.md", "people/.x.md"]
    assert rules_found({**files, **dict.fromkeys(unlisted, "[old](gone.md)\n")}) == []


def test_unlisted_pages_go_under_their_sections_in_order():
    listing = f"## People\n\n- [Ines]({INES}) — her\n\n## Attention\n\n- [Now]({PRIORITIES}) — it"
    files = {"index.md": index(listing), INES: person(), PRIORITIES: priorities(), QUAY: project()}
    files["people/bo.md"] = person(name="Bo [Li]", source_key="bo")
    after = repaired(audit(files), "add-to-index")
    added = f"— her\n- [Bo (Li)](people/bo.md) — Scheduler\n\n## Projects\n\n- [Quay]({QUAY})\n"
    assert after["index.md"].decode() == index(listing.replace("— her\n", added))
    assert f"- added an index entry for {QUAY}\n" in after["log.md"].decode()


def test_a_link_from_another_page_is_no_index_entry():
    files = {**store({QUAY: project(f"[Ines](../../{INES})")}), INES: person()}
    assert (rules_found(files), mechanisms(files)) == (["orphan"], ["add-to-index"])


def test_a_missing_index_is_made():
    assert rules_found(repaired(audit({INES: person(), QUAY: project()}), "add-to-index")) == []


def test_an_entry_goes_only_when_its_page_is_gone():
    files = store({INES: person(), QUAY: project()})
    del files[QUAY]
    after = repaired(audit(files), "remove-link")
    assert after["index.md"].decode() == store({INES: person()})["index.md"]
    assert after["log.md"].decode().startswith(ENTRY)


def test_a_missing_person_gets_one_stub_for_all_links():
    files = store(
        {
            QUAY: project("Ask [Piet O'Hara](../../people/piet_o_hara.md)."),
            INES: person("Works with [him](piet_o_hara.md)."),
        }
    )
    assert mechanisms(files) == ["create-stub"]
    after = repaired(audit(files), "create-stub")
    stub = "---\nname: Piet O'Hara\nimportance: low\n---\n\n# Piet O'Hara\n"
    assert after["people/piet_o_hara.md"].decode() == stub
    assert after[QUAY].decode() == files[QUAY]
    assert (
        f"- created stub people/piet_o_hara.md for a link on {QUAY}\n" in after["log.md"].decode()
    )
    assert sorted(rules_found(after)) == ["field-missing", "missing-identity"]


def test_a_stub_goes_to_people_even_if_the_link_has_the_wrong_depth():
    after = repaired(audit(store({QUAY: project("[Bo](../people/bo.md)")})), "create-stub")
    assert after[QUAY].decode() == project("[Bo](../../people/bo.md)")
    assert "people/bo.md" in after


def test_a_person_who_has_a_page_gets_no_stub():
    files = store({INES: person(), QUAY: project("[Ines](../../people/Ines_Vale.md)")})
    assert mechanisms(files) == ["retarget-link"]
    assert repaired(audit(files), "retarget-link")[QUAY].decode() == project(
        f"[Ines](../../{INES})"
    )


@pytest.mark.parametrize(
    ("body", "kept"),
    [
        (
            "- [ ] Send the [survey](survey.md), [twice](survey.md).",
            "- [ ] Send the survey, twice.",
        ),
        ("Like [the crane](../crane/).", "Like the crane."),
        ("The [survey][s] of [us](quay.md).\n\n[s]: survey.md", "The survey of [us](quay.md).\n"),
    ],
)
def test_any_other_link_is_unlinked_with_its_text_kept(body, kept):
    after = repaired(audit(store({QUAY: project(body)})), "remove-link")
    assert after[QUAY].decode() == project(kept)
    assert "- removed the link to projects/" in after["log.md"].decode()


@pytest.mark.parametrize(
    ("body", "entry"),
    [
        ("Starts early. (inferred)", "(patterns/habits.md)\n"),
        ("Starts early^[source: email, 2026-05-04, trust: high]", " — Starts early\n"),
    ],
)
def test_a_new_entry_quotes_neither_a_guess_nor_a_footnote(body, entry):
    files = repaired(audit({**store({}), HABITS: pattern(body)}), "add-to-index")
    assert files["index.md"].decode().endswith(entry)
