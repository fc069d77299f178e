import pytest

from memclean.audit.groups import build_group
from memclean.edits.offer import Offer
from memclean.edits.removal import archive_offer, delete_offer, supersede
from memclean.model.errors import Refused
from memclean.model.evidence import Evidence
from memclean.model.project import Copy, Instructions, Project
from memclean.rules.index.fixes.unarchive import unarchive_offer
from memclean.store.draft import Draft
from tests.indexes import applied, audit, index_of, store_with
from tests.stores import audit_of, indexed, note

A = "- [A](a.md) — a hook\n"
B = "- [B](b.md) — b's hook\n"


def linked(index=A + B):
    return store_with(index, "b", "c", a=note("a", "See [B](b.md#why) and [[b]], not b.md."))


def superseded_by(successor):
    return Offer("merge", "", (), lambda draft, _: supersede(draft, ["b.md"], successor))


def test_archive_moves_unlists_and_leaves_no_link_to_the_note():
    after = applied(linked(), archive_offer("b.md"))
    assert after["archive/b.md.archived"] == note("b").encode()
    assert "b.md" not in after
    assert index_of(after) == A
    assert b"See B and b, not b.md." in after["a.md"]


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("- [A](a.md) / [B](b.md)\n", "- [A](a.md)\n"),
        ("- [B](b.md) — replaces [A](a.md)\n", "- [A](a.md)\n"),
        ("- [A](a.md) — unlike [B](b.md)\n", "- [A](a.md) — unlike B\n"),
        ("- See `b.md` for more\n- a fact\n", "- a fact\n"),
        ("[B](b.md) is old.\nNever force-push.\n", "B is old.\nNever force-push.\n"),
        ("- [B][b]\n- a fact\n\n[b]: b.md\n", "- a fact\n\n"),
    ],
)
def test_archive_takes_nothing_else_out_of_the_index(line, left):
    assert index_of(applied(linked(line), archive_offer("b.md"))) == left


def test_a_taken_archive_name_is_not_overwritten():
    after = applied(linked() | {"archive/B.md.archived": "older"}, archive_offer("b.md"))
    assert after["archive/B.md.archived"] == b"older"
    assert after["archive/b-2.md.archived"] == note("b").encode()


def test_an_unlisted_successor_takes_the_entry_and_the_links():
    after = applied(linked(), superseded_by("c.md"))
    assert index_of(after) == A + B.replace("b.md", "c.md")
    assert b"[B](c.md#why) and [[c]]" in after["a.md"]


def test_a_listed_successor_keeps_its_one_entry_and_does_not_link_to_itself():
    after = applied(linked(), superseded_by("a.md"))
    assert index_of(after) == A
    assert b"See B and b," in after["a.md"]


def test_delete_leaves_words_and_no_broken_links():
    after = applied(linked(A + B + "- [C](c.md)\n"), delete_offer("b.md"))
    assert sorted(after) == ["MEMORY.md", "a.md", "c.md"]
    assert audit(after).findings == ()


def test_unarchive_lists_the_note_again():
    archived = applied(linked(), archive_offer("b.md"))
    after = applied(archived, unarchive_offer("archive/b.md.archived"))
    assert index_of(after) == A + "- [B](b.md) — About b\n"
    assert after["b.md"] == note("b").encode()


def test_a_mention_in_another_entry_is_no_entry_of_its_own():
    files = store_with("- [A](a.md) — unlike [B](archive/b.md)\n", "a", "archive/b")
    assert index_of(applied(files, unarchive_offer("archive/b.md"))).endswith("(b.md) — About b\n")


def test_unarchive_does_not_overwrite_a_newer_note():
    after = applied(
        store_with(A, "a") | {"archive/a.md": note("old")}, unarchive_offer("archive/a.md")
    )
    assert (after["a.md"], after["a-2.md"]) == (note("a").encode(), note("old").encode())


def test_only_an_archived_note_can_be_brought_back():
    with pytest.raises(Refused, match="not in the archive"):
        applied(linked(), unarchive_offer("a.md"))


def test_nothing_is_archived_where_a_file_has_the_folders_name():
    files = {**indexed({"a.md": note("a")}), "archive": "Not a folder.\n"}
    with pytest.raises(Refused, match="archive is a file"):
        applied(files, archive_offer("a.md"))


@pytest.mark.parametrize(
    ("body", "left"),
    [
        ("A fact.\n- [[b]]\n- [[c]]", "A fact.\n- [[c]]"),
        ("A fact.\n\nRelated: [[c]], [[b]]", "A fact.\n\nRelated: [[c]]"),
        ("Tag first (see [[b]]).", "Tag first."),
        ("Tag first (see\n[[b]]).", "Tag first."),
        ("Tag first. See [[c]], [[b]].", "Tag first. See [[c]]."),
        ("Tag first. Related: [[b]]", "Tag first."),
        ("1. Tag first.\n2. Related: [[b]]", "1. Tag first."),
        ("Tag first. See also [[b]]. Then push.", "Tag first. Then push."),
        ("Tag first.\nSee [[b]]. Then push.", "Tag first.\nThen push."),
        ("Tag first. See\n[[b]].\nThen push.", "Tag first.\nThen push."),
        ("Tag first.\n\nRelated: [[b]],\n[[c]].", "Tag first.\n\nRelated: [[c]]."),
        ("Tag first.\n\nRelated: [[c]],\n[[b]].", "Tag first.\n\nRelated: [[c]]."),
        ("Tag first. See [[b]]\nfor the reason.", "Tag first."),
        ("关联：[[b]]、[[c]]", "关联：[[c]]"),
        ("A fact.\n\nSee [[b]].", "A fact.\n"),
        ("Tags are named as in\n[the guide](b.md).", "Tags are named as in\nthe guide."),
        ("Tags are in [`b.md`](b.md) now.", "Tags are in b now."),
        ("Choose between [B](b.md) and [C](c.md).", "Choose between B and [C](c.md)."),
        ("[B](b.md) and [C](c.md) must agree.", "B and [C](c.md) must agree."),
        ("See [the steps](b.md) before a release.", "See the steps before a release."),
    ],
)
def test_a_note_that_linked_to_the_archived_one_stays_readable(body, left):
    after = applied(store_with(A + B, "b", "c", a=note("a", body)), archive_offer("b.md"))
    assert after["a.md"].decode() == note("a", left)


@pytest.mark.parametrize(
    ("links", "left"),
    [
        ("Related:\n- [[b]]", ""),
        ("**See also:**\n\n- [B](b.md)\n\nMore facts.", "More facts."),
        ("Related:\n[[b]]", ""),
        ("## Related\n\n- [[b]]\n\n## Next\nMore.", "## Next More."),
        ("- Related:\n  - [[b]]\n- More.", "- More."),
        ("Related:\n- [[b]]\n- [[c]]", "Related: - [[c]]"),
        (
            "Never deploy on Friday, as told in:\n- [B](b.md)",
            "Never deploy on Friday, as told in: - B",
        ),
    ],
)
def test_archive_leaves_no_lead_in_with_nothing_after_it(links, left):
    files = store_with(A + B, "b", "c", a=note("a", f"A fact.\n\n{links}"))
    after = applied(files, archive_offer("b.md"))["a.md"].decode()
    assert after.partition("A fact.")[2].split() == left.split()


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (note("a", "As in [[b]](the older one)."), 6),
        (note("a", "As in `b.md`."), 6),
        (note("a", description="Unlike [B](b.md)"), 3),
    ],
)
def test_the_preview_names_each_mention_that_stays(text, line):
    group = build_group(audit(store_with(A + B, "b", a=text)), archive_offer("b.md"))
    assert f"The old name still stands in a.md:{line}; that is left to you." in group.remarks


@pytest.mark.parametrize(
    ("stem", "mention"),
    [
        ("tides", "tides.md"),
        ("project_v1.2_plan", "project-v1.2-plan.md"),
        ("quay_berth_tide", "quay-berth-tide--soon"),
        ("_quay__berth", "[[_quay__berth]]"),
        ("潮汐_记录", "潮汐-记录.md"),
    ],
)
def test_a_mention_is_found_whatever_the_shape_of_the_name(stem, mention):
    files = store_with(A, stem, a=f"```\ncat {mention}\n```\n")
    group = build_group(audit(files), archive_offer(f"{stem}.md"))
    assert "The old name still stands in a.md:2; that is left to you." in group.remarks


@pytest.mark.parametrize(
    ("hook", "is_quoted"), [("a plain fact", False), ("wrong since March: ask the harbour", True)]
)
def test_a_hook_that_says_more_than_its_note_is_quoted_when_it_goes(hook, is_quoted):
    files = store_with(f"{A}- [B](b.md) — {hook}\n", "a", "b")
    group = build_group(audit(files), archive_offer("b.md"))
    assert any(hook in remark for remark in group.remarks) == is_quoted


@pytest.mark.parametrize("link", ["new_way.md", "[New](new_way.md)", "[[new_way]]"])
@pytest.mark.parametrize("is_listed", [True, False])
def test_a_hook_goes_whole_but_for_the_only_way_to_another_note(is_listed, link):
    other = "- [New](new_way.md) — a hook\n" * is_listed
    files = store_with(f"- [B](b.md) — stale, see {link} now\n{other}", "b", "new_way")
    after = index_of(applied(files, archive_offer("b.md")))
    assert after == (other or f"- {link}\n")


def test_a_second_entry_on_the_line_keeps_its_hook():
    files = store_with("- [B](b.md) — stale · [C](c.md) — true\n", "b", "c")
    assert index_of(applied(files, archive_offer("b.md"))) == "- [C](c.md) — true\n"


def test_a_merge_leaves_no_link_from_a_note_to_itself():
    def plan(draft, _):
        taken = "Tag it, as [the rule](a.md) says.\n\nRelated: [[a]], [[c]], [[b]]."
        draft.write("a.md", note("a", taken))
        supersede(draft, ["b.md"], "a.md")

    after = applied(store_with(A + B, "a", "b", "c"), Offer("merge", "", (), plan))
    assert after["a.md"].decode() == note("a", "Tag it, as the rule says.\n\nRelated: [[c]].")


def without_old_plan(text, offer):
    files = indexed({"a.md": note("a", text), "c.md": note("c"), "project_x.md": note("x")})
    draft = Draft(audit_of(files).store)
    offer.plan(draft, ())
    return draft.document("a.md").body.strip(), any(
        "still stands in a.md" in r for r in draft.remarks
    )


ARCHIVED = archive_offer("project_x.md")
MERGED = Offer("merge", "", (), lambda draft, _: supersede(draft, ["project_x.md"], "a.md"))


@pytest.mark.parametrize("offer", [ARCHIVED, MERGED])
@pytest.mark.parametrize("name", ["[[project_x]]", "`project_x.md`", "project_x", "project-x"])
@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Tag it. See {}.", "Tag it."),
        ("Tag it; see {}.", "Tag it."),
        ("Tag it — see {} for the order.", "Tag it."),
        ("Tag it (see {} for the order) first.", "Tag it first."),
        ("Tag it (by hand; see {}).", "Tag it (by hand)."),
        ("Tag it.\n\n## Related\n- See {} for the order.", "Tag it."),
        ("Tag it (see {}, [[c]]).", "Tag it (see [[c]])."),
    ],
)
def test_a_mere_pointer_to_a_note_that_goes_is_taken_out(offer, name, text, left):
    assert without_old_plan(text.format(name), offer) == (left, False)


@pytest.mark.parametrize("offer", [ARCHIVED, MERGED])
@pytest.mark.parametrize("text", ["As {} says, tag it.", "If it fails, see {}."])
def test_a_name_that_its_sentence_needs_is_listed(offer, text):
    assert without_old_plan(text.format("[[project_x]]"), offer) == (text.format("project_x"), True)


def test_a_rule_after_a_pointer_outlives_the_archived_note():
    text = "Tag it. See {} — a tag is never moved."
    assert without_old_plan(text.format("[[project_x]]"), ARCHIVED) == (
        text.format("project_x"),
        True,
    )


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("It extends [[c]] and [[b]] to teams.", "It extends [[c]] to teams."),
        ("See [[b]] and [[c]] for the reason.", "See [[c]] for the reason."),
        ("See [[c]], [[b]], [[d]] for the reason.", "See [[c]], [[d]] for the reason."),
        ("Unlike [[b]], this is older than [[c]].", "Unlike [[c]], this is older than [[c]]."),
    ],
)
def test_a_list_in_a_sentence_names_the_merged_note_once(text, left):
    files = store_with(A + B, "b", "c", "d", a=note("a", text))
    assert left.encode() in applied(files, superseded_by("c.md"))["a.md"]


def test_the_name_of_a_copy_goes_on_meaning_the_projects_file():
    rules = Instructions("CLAUDE.md", "Read docs/tide_table_notes.md first.")
    copies = {"tide_table_notes.md": Copy("docs/tide_table_notes.md", "Tides.")}
    body = "Update `docs/tide_table_notes.md`.\n\n```\n[[tide_table_notes]]\n```"
    files = indexed({"a.md": note("a", body), "tide_table_notes.md": note("tides")})
    evidence = Evidence(project=Project("/p", (rules,), copies=copies))
    group = build_group(audit_of(files, evidence=evidence), archive_offer("tide_table_notes.md"))
    assert "The old name still stands in a.md:9; that is left to you." in group.remarks


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("Complements project_tides in winter.", "Complements project_quay in winter."),
        ("Unlike project-tides, it holds.", "Unlike project_quay, it holds."),
        ("If so, see `project_tides` first.", "If so, see `project_quay` first."),
        ("It holds (see project_tides).", "It holds (see project_quay)."),
        ("It holds. See project_tides, project_quay.", "It holds. See project_quay."),
        ("Fill the project_tides table.", None),
        ("Run `drop project_tides` first.", None),
        ("Call project_tides() first.", None),
    ],
)
def test_a_bare_name_follows_a_merge_where_it_can_only_mean_the_note(text, after):
    files = store_with(A, "project_tides", "project_quay", a=note("a", text))
    offer = Offer(
        "merge", "", (), lambda d, _: supersede(d, ["project_tides.md"], "project_quay.md")
    )
    assert applied(files, offer)["a.md"].decode() == note("a", after or text)


@pytest.mark.parametrize(
    ("unlike", "name"), [((), "c.md"), (["project_tides.md"], "project_tides")]
)
def test_a_bare_name_follows_only_to_its_words_and_stays_recognisable(unlike, name):
    files = store_with(A, "project_tides", "c", a=note("a", "Unlike project_tides, it holds."))
    offer = Offer("merge", "", (), lambda d, _: supersede(d, ["project_tides.md"], "c.md", unlike))
    assert f"Unlike {name}, it holds." in applied(files, offer)["a.md"].decode()
