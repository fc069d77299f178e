import pytest

from memclean.audit.groups import build_group
from memclean.edits.offer import Offer
from memclean.edits.removal import archive_offer, delete_offer
from memclean.model.errors import Refused
from tests.fakes import fake_token
from tests.layouts.wiki.pages import NOTES, TODAY, audit, page
from tests.stores import repaired
from tests.verifier import edited

TOKEN = fake_token()
CONFLICT = "<<<<<<< ours\nTwo tries.\n=======\nThree tries.\n>>>>>>> theirs\n"


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (page("a"), "why are heights off", "what unit is a height in"),
        (page("a"), NOTES, f"A new fact.\n\n{NOTES}"),
        (page("a", tier="leaf", ocd=None, notes=""), "type: project", "type: reference"),
        (page("a", ocd="spring"), "spring", "2026-04-01"),
        (page("a", "## Applies to\n"), "Applies to", "Governed by"),
        (page("a", f"Log in with {TOKEN} first.\n"), TOKEN, "$GITHUB_TOKEN"),
        (page("a", f"Token: {TOKEN}\n"), f"Token: {TOKEN}\n", ""),
        (page("a", "In me\u200btres.\n"), "\u200b", ""),
        (page("a", CONFLICT), CONFLICT, "Three tries.\n"),
        (page("a", "See [[gone]] too.\n"), "gone", "a"),
        (page("a").replace("---\nHeights", "Heights"), "Heights", "---\nHeights"),
    ],
)
def test_a_person_may_make_this_edit_and_it_moves_lmd(text, old, new):
    after = edited(audit({"a.md": text}), "a.md", old, new)["a.md"]
    assert new in after
    assert old not in after.replace(new, "") if new else old not in after
    assert f"lmd: {TODAY}\n" in after


@pytest.mark.parametrize("mechanism", ["edit", "fix-frontmatter"])
@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("DO NOT convert", "Do not convert", "the lesson on line 15"),
        ("  BECAUSE heights triple.\n", "", "line 16 would not survive"),
        ("in metres", "in feet", "line 12 would not survive"),
        ("[[gone]] too", "it", "line 12 would not survive"),
        ("  functionality: tides\n", "", "functionality would be dropped"),
        ("why are heights off", "", "description would be dropped"),
        ("lmd: 2026-04-09\n", "", "lmd would be dropped"),
        ("---\nname", "name", "would be dropped"),
        ("ocd: 2026-04-01", "ocd: 2026-03-01", "never changes"),
        ("lmd: 2026-04-09", "lmd: 2026-04-08", "never goes back"),
        ("tier: component", "tier: leaf", "the tier must be"),
        (NOTES, "", "section would be gone"),
    ],
)
def test_this_is_refused(mechanism, old, new, reason):
    text = page("a", "Heights are in metres, see [[gone]] too.\n", functionality="tides")
    with pytest.raises(Refused, match=reason):
        edited(audit({"a.md": text}), "a.md", old, new, mechanism)


def test_a_secret_on_the_page_frees_no_other_line():
    result = audit({"a.md": page("a", f"Token: {TOKEN}\nA fact.\n")})
    with pytest.raises(Refused, match="line 12"):
        edited(result, "a.md", f"Token: {TOKEN}\nA fact.\n", "")


@pytest.mark.parametrize("offer", [delete_offer("a.md"), archive_offer("a.md")])
def test_a_page_is_never_removed(offer):
    with pytest.raises(Refused):
        build_group(audit({"a.md": page("a")}), offer)


def test_a_group_changes_one_page_only():
    def plan(draft, _):
        for path in ("a.md", "b.md"):
            draft.write(path, draft.document(path).source + "More.\n")

    with pytest.raises(Refused, match="only one wiki page"):
        build_group(audit({"a.md": page("a"), "b.md": page("b")}), Offer("edit", "", (), plan))


def test_a_page_can_be_re_encoded():
    text = page("a", "Café hours.\n")
    after = repaired(audit({"a.md": text.encode("utf-16")}), "re-encode")["a.md"]
    assert after.decode() == page("a", "Café hours.\n", lmd=TODAY)


def test_a_stray_copy_of_a_page_can_go():
    files = {"a.md": page("a"), "a.sync-conflict-20260101-120000-ABCDEFG.md": page("a")}
    assert list(repaired(audit(files), "remove-stray")) == ["a.md"]
