from datetime import timedelta

import pytest

from memclean.audit.groups import build_group, offered_groups
from tests.layouts.wiki.pages import LESSON, NOTES, TODAY, audit, page
from tests.stores import NOW, groups_of, repaired


def fixed(text, mechanism="fix-frontmatter"):
    files = repaired(audit({"wikimem/a.md": text}), mechanism)
    return files["wikimem/a.md"].decode()


@pytest.mark.parametrize(
    "text",
    [
        page("a"),
        page("a", notes=NOTES),
        page("a", tier='"Hub"', ocd="1 April 2026"),
        page("a", tier="aspect  # radiates", notes="## Notes and Lessons Learned\n"),
        page("a", "Links to [[a]] itself, and shows\n```\n[[b]]\n## Applies to\n```\n"),
        "\ufeff" + page("a").replace("\n", "\r\n"),
    ],
)
def test_a_sound_page_gets_no_finding_and_no_group(text):
    result = audit({"a.md": text})
    assert (result.findings, result.offers) == ((), ())


def test_a_page_without_frontmatter_gets_the_whole_block():
    text = fixed("# Why do tides lag?\n\nThe basin resonates.\n")
    assert text.startswith("---\nname: a\ndescription: ")
    assert f"ocd: {TODAY}\nlmd: {TODAY}\nmetadata:\n  node_type: memory\n  tier: " in text
    assert text.endswith(f"---\n# Why do tides lag?\n\nThe basin resonates.\n\n{NOTES}")
    [left] = audit({"a.md": text}).findings
    assert (left.rule, left.key) == ("field-missing", "type")
    assert not audit({"a.md": text}).offers


def test_the_preview_says_when_the_birth_date_is_today():
    (group,) = groups_of(audit({"a.md": page("a", ocd=None, lmd=None)}), "fix-frontmatter")
    assert "birth date is today" in group.remarks[0]


def test_a_missing_ocd_is_the_old_lmd():
    assert fixed(page("a", ocd=None)).count(f"\nlmd: {TODAY}\nocd: 2026-04-09\n") == 1


def test_a_missing_lmd_is_today():
    assert fixed(page("a", lmd=None)) == page("a", lmd=TODAY)


def test_an_lmd_in_the_future_does_not_go_back():
    assert fixed(page("a", lmd="2027-01-01", tier=None)) == page("a", lmd="2027-01-01")


@pytest.mark.parametrize(
    ("damaged", "tier"),
    [
        (page("a", tier=None), "component"),
        (page("a", tier="leaf"), "component"),
        (page("a", "## Applies to\n", tier=None), "aspect"),
        (page("a", "## Applies to\n", tier=None, globs='["src/**"]'), "hub"),
    ],
)
def test_the_tier_is_inferred(damaged, tier):
    assert f"  tier: {tier}\n" in fixed(damaged)


@pytest.mark.parametrize(
    "metadata",
    [
        "metadata:\n  ocd: 2026-04-01\n  node_type: memory\n  lmd: 2026-04-09\n  type: project\n"
        "  tier: component\n  originSessionId: abc\n",
        "metadata: {ocd: 2026-04-01, node_type: memory, lmd: 2026-04-09, type: project, "
        "tier: component, originSessionId: abc}\n",
    ],
)
def test_nested_dates_are_lifted(metadata):
    text = fixed(f"---\nname: a\ndescription: why\n{metadata}---\nA fact.\n\n{NOTES}")
    assert f"\nocd: 2026-04-01\nlmd: {TODAY}\nmetadata:" in text
    assert (text.count("ocd"), text.count("originSessionId: abc")) == (1, 1)


def test_the_notes_section_goes_above_the_lessons_that_end_the_page():
    text = fixed(page("a", notes=LESSON), "add-section")
    assert text == page("a", notes=f"{NOTES}\n{LESSON}", lmd=TODAY)


def test_no_section_is_added_inside_an_open_fence():
    result = audit({"a.md": page("a", "```\ncode\n", notes="")})
    assert [finding.rule for finding in result.findings] == ["section-missing"]
    assert list(offered_groups(result)) == []


def test_bad_yaml_is_mended_in_the_page_s_own_group():
    text = fixed(page("a", description="why: is it off", tier=None))
    assert text == page("a", description='"why: is it off"', lmd=TODAY)


def test_a_missing_fence_is_mended_and_no_second_block_is_added():
    assert fixed(page("a").replace("---\nHeights", "\nHeights")).count("ocd: ") == 1


def test_a_bad_birth_date_or_type_is_left_to_the_person():
    result = audit({"a.md": page("a", ocd="spring", type="note")})
    assert [finding.rule for finding in result.findings] == ["field-invalid"] * 2
    assert result.offers == ()


def test_a_repair_keeps_bom_and_line_ends():
    def saved(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    assert fixed(saved(page("a", tier=None))) == saved(page("a", lmd=TODAY))


def test_one_page_a_group_and_the_most_broken_first():
    files = {
        "a.md": page("a", tier=None),
        "b.md": page("b", ocd=None, tier=None, notes=""),
        "c.md": "Bare.\n",
        "d.md": page("d"),
    }
    groups = [group for _, group in offered_groups(audit(files))]
    assert [group.paths for group in groups] == [["c.md"], ["b.md"], ["a.md"]]


def test_any_repair_keeps_the_earliest_date_before_it_moves_lmd():
    result = audit({"a.md": page("a", ocd=None, notes="")})
    missing = next(finding for finding in result.findings if finding.rule == "field-missing")
    (change,) = build_group(result, result.offers[0], unticked=[missing.id]).changes
    assert b"ocd: 2026-04-09" in change.after


def test_a_group_s_id_holds_overnight():
    files = {"a.md": page("a", ocd=None, lmd=None)}
    today, tomorrow = (audit(files, now=NOW + timedelta(days)) for days in (0, 1))
    assert groups_of(today, "fix-frontmatter")[0].id == groups_of(tomorrow, "fix-frontmatter")[0].id


def test_an_unknown_node_type_is_corrected():
    files = repaired(audit({"a.md": page("a", node_type="page")}), "fix-frontmatter")
    assert files["a.md"].decode() == page("a", lmd=TODAY)


def test_an_inferred_description_cites_no_lesson():
    files = repaired(audit({"a.md": page("a", description=None)}), "fix-frontmatter")
    assert "description: Heights are in metres.\n" in files["a.md"].decode()
