import pytest

from memclean.audit.groups import offered_groups
from tests.layouts.wiki.pages import NOTES, TODAY, audit, page, rules_found
from tests.stores import note, repaired

RULES = page("rules", "## Applies to\n\n- [[parser]]\n", tier="aspect")
PARSER = page("parser", "Parses.\n\n## Governed by\n\n- [[rules]]\n")


@pytest.mark.parametrize(
    "files",
    [
        {"rules.md": RULES, "parser.md": PARSER},
        {"a.md": page("a", tier="aspect")},
        {"a.md": page("a", "## Applies to\n\n## Governed by\n", tier="hub")},
        {"a.md": page("a", "See [[B|it]].\n"), "b.md": page("b", "See [[a#part]].\n")},
        {"a.md": page("a", "See [[b]].\n"), "b.md": page("b", "See `[[a]]`.\n")},
        {"a.md": page("a", "See `[[b]]`.\n"), "b.md": page("b")},
        {"a.md": page("a", "See [[b]].\n"), "b.md": note("b"), "MEMORY.md": "- [B](b.md)\n"},
    ],
)
def test_sound_shapes_and_links_are_left_alone(files):
    assert rules_found(files) == []


def test_an_aspect_built_like_a_component_has_two_ways_out():
    hub = page("hub", "## Applies to\n\n- [[rules]]\n", tier="hub")
    rules = page("rules", "## Governed by\n\n- [[hub]]\n", tier="aspect")
    result = audit({"hub.md": hub, "rules.md": rules, "parser.md": PARSER})
    retagged = repaired(result, "fix-tier", "re-tag as component")["rules.md"].decode()
    assert "tier: component" in retagged
    assert "## See also\n\n- [[parser]]\n" in retagged
    radiating = repaired(result, "fix-tier", "add Applies to")["rules.md"].decode()
    body = "\n## Applies to\n\n- [[parser]]\n\n## Governed by\n\n- [[hub]]\n"
    assert radiating == page("rules", body, tier="aspect", lmd=TODAY)


def test_a_component_that_radiates_becomes_an_aspect_or_a_hub():
    result = audit({"rules.md": RULES.replace("aspect", "component"), "parser.md": PARSER})
    assert [offer.choice for offer in result.offers] == ["re-tag as aspect", "re-tag as hub"]
    assert repaired(result, "fix-tier")["rules.md"].decode().count("tier: aspect") == 1


def test_the_link_back_goes_on_the_page_that_lacks_it():
    result = audit({"rules.md": RULES, "parser.md": page("parser", "Parses.\n")})
    ((_, group),) = offered_groups(result)
    assert (group.paths, [path for path, _ in group.relies_on]) == (["parser.md"], ["rules.md"])
    text = repaired(result, "link-back")["parser.md"].decode()
    assert text == PARSER.replace("lmd: 2026-04-09", f"lmd: {TODAY}")


def test_a_link_in_a_lesson_is_answered_under_see_also():
    linking = page("a", notes=f"{NOTES}[^1]: See [[b]].\n")
    files = {"a.md": linking, "b.md": page("b", "## See also\n- a book\n")}
    assert (
        b"## See also\n- a book\n- [[a]]\n\n## Notes" in repaired(audit(files), "link-back")["b.md"]
    )


def test_a_link_back_never_inverts_the_page():
    result = audit({"rules.md": RULES, "parser.md": page("parser", tier="aspect")})
    assert rules_found(repaired(result, "link-back")) == []


def test_a_link_back_tells_namesakes_apart():
    files = {"x/a.md": page("a"), "y/a.md": page("a", "See [[b]].\n"), "b.md": page("b")}
    assert b"- [[y/a]]\n" in repaired(audit(files), "link-back")["b.md"]


def test_a_link_to_an_unwritten_page_is_only_reported():
    result = audit({"a.md": page("a", "See [[tide-table]].\n"), "tide-tables.md": page("t")})
    assert [finding.rule for finding in result.findings] == ["broken-link"]
    assert result.offers == ()
