import pytest

from memclean.audit.groups import build_group
from memclean.model.errors import Refused
from memclean.rules.duplicates.fixes.dropped_lines import dropped_lines
from memclean.rules.duplicates.fixes.merge import _offer
from memclean.rules.duplicates.fixes.merged_text import combined
from tests.stores import audit_of, document_of, groups_of, indexed, note, repaired
from tests.verifier import merge_offer

PARTS = "queue cache proxy mailer ledger search billing login export upload alarms"
SHARED = "\n".join(f"- Check the {part} after a deploy." for part in PARTS.split())


def files(extra="- Ring the supplier."):
    return indexed(
        {
            "a.md": note("a", f"{SHARED}\n- Thank the testers."),
            "b.md": note("b", f"{SHARED}\n{extra}", owner="ops"),
            "c.md": note("c", "Invoices round to cents; see [the list](b.md)."),
        }
    )


def test_offers_three_separate_groups_that_name_the_superseded_file():
    assert [group.title for group in groups_of(audit_of(files()), "merge")] == [
        "Keep a.md and archive b.md",
        "Keep b.md and archive a.md",
        "Combine b.md into a.md and archive it",
    ]


def test_archives_the_other_note_and_moves_its_links():
    before = files()
    after = repaired(audit_of(before), "merge", "keep left")
    assert (after["a.md"], after["archive/b.md.archived"]) == (
        before["a.md"].encode(),
        before["b.md"].encode(),
    )
    assert "b.md" not in after
    assert b"b.md" not in after["MEMORY.md"]
    assert b"[the list](a.md)" in after["c.md"]


def test_every_line_and_key_survives_or_is_shown_as_dropped():
    before = files()
    for group in groups_of(audit_of(before), "merge"):
        written = {change.path: change.after for change in group.changes}
        keep, drop = ("a.md", "b.md") if "archive/b.md.archived" in written else ("b.md", "a.md")
        survivor = written.get(keep, before[keep].encode()).decode().splitlines()
        shown = [str(remark).partition(": ")[2] for remark in group.remarks]
        assert set(before[drop].splitlines()) <= {*survivor, *shown, f"name: {drop[:-3]}"}
        assert keep in written or keep in dict(group.relies_on)


def test_combining_adds_only_what_is_new_in_the_survivors_line_ends():
    before = files()
    before["a.md"] = before["a.md"].replace("\n", "\r\n")
    after = repaired(audit_of(before), "merge", "combine")
    assert after["a.md"].decode() == before["a.md"] + "- Ring the supplier.\r\n"


def test_combining_keeps_a_code_block_whole():
    code = "```\nmake one\n\n- Check the queue after a deploy.\n```"
    assert code in repaired(audit_of(files(f"\n{code}")), "merge", "combine")["a.md"].decode()


def test_combining_keeps_links_working_from_another_folder():
    notes = {"a.md": note("a", SHARED), "ops/b.md": note("b", f"{SHARED}\n- See [who](who.md).")}
    after = repaired(audit_of(indexed({**notes, "ops/who.md": note("who")})), "merge", "combine")
    assert b"[who](ops/who.md)" in after["a.md"]


def test_a_secret_is_carried_along_but_never_shown():
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    audit = audit_of(files(f"- Sign in with {token}"))
    keep_left, _, combine = groups_of(audit, "merge")
    assert "Sign in with" in "".join(map(str, keep_left.remarks))
    assert token not in "".join(map(str, keep_left.remarks))
    assert token.encode() in next(c.after for c in combine.changes if c.path == "a.md")


def test_identical_copies_go_in_one_group():
    audit = audit_of(indexed({f"{name}.md": note(name, SHARED) for name in "abc"}))
    after = repaired(audit, "merge", "keep right")
    assert sorted(after) == ["MEMORY.md", "archive/a.md.archived", "archive/c.md.archived", "b.md"]


def test_a_persons_text_lists_what_it_drops_from_either_note():
    audit = audit_of(files())
    text = note("a", SHARED)
    remarks = build_group(audit, merge_offer("a.md", "b.md", text=text)).remarks
    assert "Dropped a.md:17: - Thank the testers." in map(str, remarks)
    assert ("b.md", 5, "owner: ops") in dropped_lines(text, audit.store.documents["b.md"])


@pytest.mark.parametrize(
    "offer", [merge_offer("a.md", "a.md"), merge_offer("a.md", "b.md", text=" ")]
)
def test_refuses_a_merge_that_would_leave_nothing(offer):
    with pytest.raises(Refused):
        build_group(audit_of(files()), offer)


def test_keeping_one_note_lists_the_hook_of_the_other():
    before = files()
    before["MEMORY.md"] = "- [a](a.md) — after a deploy\n- [b](b.md) — ask Sam first\n- [c](c.md)\n"
    keep_left = groups_of(audit_of(before), "merge")[0]
    assert "Dropped MEMORY.md:2: - [b](b.md) — ask Sam first" in map(str, keep_left.remarks)


@pytest.mark.parametrize(
    ("days", "extras", "title"),
    [
        (("01", "01"), ("", ""), None),
        (("09", "01"), ("", ""), "Keep a.md and archive b.md"),
        (("01", "09"), ("", ""), "Keep b.md and archive a.md"),
        (("01", "09"), ("\n- Thank the testers.", ""), None),
    ],
)
def test_preselects_only_a_merge_that_keeps_the_newer_note_and_all_the_text(days, extras, title):
    notes = {
        f"{name}.md": note(name, SHARED + extra, modified=f"2026-03-{day}")
        for name, day, extra in zip("ab", days, extras, strict=True)
    }
    audit = audit_of(indexed(notes))
    [finding] = [finding for finding in audit.findings if finding.rule == "near-duplicate"]
    offer = audit.preselected([finding], audit.offers_for(finding))
    assert (offer and offer.title) == title


@pytest.mark.parametrize(
    ("description", "hook"), [("Only for staging", "a hook"), ("About a", "ask Sam first")]
)
def test_a_copy_whose_description_or_hook_says_more_is_not_preselected_away(description, hook):
    audit = audit_of(
        {
            "MEMORY.md": f"- [a](a.md) — {hook}\n- [b](b.md) — a hook\n",
            "a.md": note("a", SHARED, description=description, modified="2026-03-01"),
            "b.md": note("b", SHARED, modified="2026-03-09"),
        }
    )
    [finding] = [finding for finding in audit.findings if finding.rule == "near-duplicate"]
    assert audit.preselected([finding], audit.offers_for(finding)) is None


def test_a_line_that_the_other_note_has_replaced_is_not_brought_back():
    old, new = "Enabled the plugins.", "Commented out the plugins, as start-up took a minute."
    notes = {"a.md": note("a", f"{SHARED}\n- {old}"), "b.md": note("b", f"{SHARED}\n- {new}")}
    choices = {offer.choice for offer in audit_of(indexed(notes)).offers}
    assert "keep right" in choices
    assert "combine" not in choices


@pytest.mark.parametrize("path", ["pinned/b.md", "system/human.md"])
def test_a_note_that_is_always_loaded_is_never_the_one_removed(path):
    audit = audit_of(indexed({"a.md": note("a", f"{SHARED}\n- Rest."), path: note("b", SHARED)}))
    groups = groups_of(audit, "merge")
    assert groups
    assert all(c.after for group in groups for c in group.changes if c.path == path)


def test_a_report_lists_an_archive_beside_the_merge_with_the_same_diff():
    bodies = "The staging database listens on port 5433.", "Tunnel to staging's database port."
    audit = audit_of(indexed({"a.md": note("a", bodies[0]), "b.md": note("b", bodies[1])}))
    merges, archives = groups_of(audit, "merge"), groups_of(audit, "archive")
    assert merges[0].changes in [group.changes for group in archives]
    assert len({group.id for group in merges + archives}) == len(merges) + 2


UNLIKE = {"a.md": note("a", "Sign every tag."), "b.md": note("b", "Invoices round to cents.")}


def after_keeping_a(files):
    audit = audit_of(files)
    offer = _offer("a.md", ["b.md"], [], "")
    return {c.path: c.after and c.after.decode() for c in build_group(audit, offer).changes}


@pytest.mark.parametrize(
    ("body", "left"),
    [
        ("Round as in [the rule](b.md).", "Round as in the rule."),
        ("See [[b]] for how to round.", "See b for how to round."),
        ("A fact. Related: [[b]].", "A fact."),
        ("A fact.\n- [[b]]", "A fact."),
        ("A fact. See [`b.md`](./b.md).", "A fact."),
        ("A fact. Related: [[a]],\n[[b]].", "A fact. Related: [[a]]."),
    ],
)
def test_a_sentence_never_cites_the_survivor_for_what_only_the_other_said(body, left):
    assert after_keeping_a(indexed({**UNLIKE, "c.md": note("c", body)}))["c.md"] == note("c", left)


def test_an_unlisted_survivor_does_not_take_over_the_hook_of_another_matter():
    after = after_keeping_a({**UNLIKE, "MEMORY.md": "- [Invoices](b.md) — round to cents\n"})
    assert after["MEMORY.md"] == "- [A](a.md) — About a\n"


def test_two_records_that_share_only_a_template_are_not_combined():
    authors = note("a", "## Shipped\n\nAuthors can be merged.\n\n## Lesson\n\nTest the provider.")
    works = note("b", "## Shipped\n\nA typeahead finds works.\n\n## Lesson\n\nShow edge cases.")
    with pytest.raises(Refused, match="different points"):
        combined(document_of(authors), document_of(works))
