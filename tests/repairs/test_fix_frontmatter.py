import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memclean.audit.groups import build_group
from tests.fakes import fake_token
from tests.stores import audit_of, found, groups_of, indexed, note, repaired

NESTED = "---\nname: other-note\ndescription: b\nmetadata:\n  type: user\n---\nA fact.\n"
BODY = "# Real database\n\nDate: 2026-01-02\n\nTests use a real\ndatabase. Always.\n"


def fixed(files, path):
    return repaired(audit_of(files), "fix-frontmatter")[path].decode()


@pytest.mark.parametrize(
    ("other", "header"),
    [
        (note("Other note"), "name: Real database\ndescription: a hook\ntype: feedback"),
        (NESTED, "name: feedback-db\ndescription: a hook\nmetadata:\n  type: feedback"),
    ],
    ids=["flat", "nested"],
)
def test_a_new_header_is_in_the_stores_style(other, header):
    files = indexed({"feedback_db.md": BODY, "other_note.md": other})
    assert fixed(files, "feedback_db.md") == f"---\n{header}\n---\n\n{BODY}"


def test_the_index_gives_name_description_and_type():
    index = "## Project notes\n- [Freeze](a.md) — no merges: see [b](https://b.org)\n"
    header = 'name: Freeze\ndescription: "no merges: see b"\ntype: project'
    assert (
        fixed({"MEMORY.md": index, "a.md": "Frozen.\n"}, "a.md")
        == f"---\n{header}\n---\n\nFrozen.\n"
    )


def test_what_cannot_be_inferred_is_left_to_a_person():
    files = {"MEMORY.md": "", "user-avatars.md": BODY} | {f"{n}.md": note("A b") for n in range(3)}
    audit = audit_of(files)
    [group] = groups_of(audit, "fix-frontmatter")
    assert "Nothing tells the type of user-avatars.md; that is left to you." in group.remarks
    after = repaired(audit, "fix-frontmatter")
    assert b"description: Tests use a real database.\n---" in after["user-avatars.md"]
    assert found("field-missing", after)[0].message == "The frontmatter lacks type."
    assert groups_of(audit_of(after), "fix-frontmatter") == []


def test_no_secret_is_quoted_in_a_new_line():
    body = f"Deploy with {fake_token()} only.\n"
    assert fixed({"MEMORY.md": "", "a.md": body}, "a.md") == f"---\nname: A\n---\n\n{body}"


def test_a_misplaced_header_is_moved_and_completed_at_once():
    text = "<!-- keep -->\n---\nname: a\ndescription: b: c\n---\nA fact.\n"
    expected = note("a", "<!-- keep -->\nA fact.", description='"b: c"')
    assert fixed(indexed({"user_a.md": text}), "user_a.md") == expected


def test_one_batch_spans_the_rules_and_each_item_can_be_unticked():
    both = "---\nname: a: b\ndescription: c\n---\nA fact.\n"
    audit = audit_of(indexed({"user_a.md": both, "b.md": BODY, "c.md": note("c", type="usr")}))
    [offer] = [offer for offer in audit.offers if offer.mechanism == "fix-frontmatter"]
    assert len({finding.rule for finding in offer.findings}) == 4
    others = [finding.id for finding in offer.findings if finding.rule != "field-missing"]
    [change] = build_group(audit, offer, unticked=others).changes
    assert change.after.decode() == both.replace("c\n---", "c\ntype: user\n---")


def test_no_single_file_spoils_the_batch():
    index = "- [A](a.md) — this → that\n- [B](b.md)\n"
    files = {"MEMORY.md": index, "a.md": "Le café est prêt.\n".encode("cp1252"), "b.md": b"\0" * 9}
    after = repaired(audit_of(files), "fix-frontmatter")
    assert "description: Le café est prêt.\n".encode("cp1252") in after["a.md"]
    assert after["b.md"] == files["b.md"]


KEYS = ["name", "description", "type", "metadata", "  type", "\ttype", "tags", "  x", "# c", "Type"]
VALUES = ["", " a", "a", " a: b", " #1", " a #1", " usr", " no", " [a", " [*a]", " {type: usr}"]
VALUES += [' "a" b', " |", " `a`", " &a b", " *a", " {}", " ~", " # c", "\n  - a", "\nb", "\n"]
LINES = st.builds("{}:{}\n".format, st.sampled_from(KEYS), st.sampled_from(VALUES))
FENCES = st.sampled_from(["---\n"] * 5 + ["", "\n---\n", "--\n"])


@settings(max_examples=300)
@given(FENCES, st.lists(LINES, max_size=4), FENCES)
def test_whatever_the_header_a_repair_resolves_its_findings_and_keeps_the_body(top, lines, end):
    audit = audit_of(indexed({"user_a.md": top + "".join(lines) + end + BODY}))
    if any(offer.mechanism == "fix-frontmatter" for offer in audit.offers):
        assert repaired(audit, "fix-frontmatter")["user_a.md"].decode().endswith(BODY)


@pytest.mark.parametrize(
    ("before", "ours", "theirs", "after"),
    [
        ("---\nname: a\n", "description: b\n", "description: c\n", "type: user\n---\nA fact.\n"),
        ("", note("a"), note("b"), ""),
    ],
    ids=["inside", "around"],
)
def test_frontmatter_in_a_merge_conflict_is_left_to_a_person(before, ours, theirs, after):
    text = f"{before}{'<' * 7} HEAD\n{ours}{'=' * 7}\n{theirs}{'>' * 7} topic\n{after}"
    files = indexed({"user_a.md": text})
    assert found("merge-markers", files)
    assert groups_of(audit_of(files), "fix-frontmatter") == []
