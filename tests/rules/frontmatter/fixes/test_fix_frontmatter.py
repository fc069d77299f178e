import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memclean.audit.groups import build_group
from memclean.model.errors import Refused
from tests.fakes import fake_token
from tests.stores import audit_of, document_of, found, groups_of, indexed, note, repaired

NESTED = "---\nname: other-note\ndescription: b\nmetadata:\n  type: user\n---\nA fact.\n"
PREFIXED = {"user_role.md": note("Her role")}
BODY = "# Real database\n\nDate: 2026-01-02\n\nTests use a real\ndatabase. Always.\n"
LEAD = "Tests use a real database."


def fixed(files, path):
    return repaired(audit_of(files), "fix-frontmatter")[path].decode()


@pytest.mark.parametrize(
    ("other", "header"),
    [
        (note("Other note"), f"name: Real database\ndescription: {LEAD}\ntype: feedback"),
        (NESTED, f"name: feedback-db\ndescription: {LEAD}\nmetadata:\n  type: feedback"),
    ],
    ids=["flat", "nested"],
)
def test_a_new_header_is_in_the_stores_style(other, header):
    files = indexed({"feedback_db.md": BODY, "user_other.md": other})
    assert fixed(files, "feedback_db.md") == f"---\n{header}\n---\n\n{BODY}"


def test_the_index_gives_name_description_and_type():
    index = "## Project notes\n- [Freeze](a.md) — no merges: see [b](https://b.org)\n"
    header = 'name: Freeze\ndescription: "no merges: see b"\ntype: project'
    assert (
        fixed({"MEMORY.md": index, "a.md": "No merges; see b.\n"}, "a.md")
        == f"---\n{header}\n---\n\nNo merges; see b.\n"
    )


def test_what_cannot_be_inferred_is_left_to_a_person():
    files = {"MEMORY.md": "", "user-avatars.md": BODY} | {f"{n}.md": note("A b") for n in range(3)}
    audit = audit_of(files)
    [group] = groups_of(audit, "fix-frontmatter")
    assert "No type for user-avatars.md can be taken over as it stands" in group.remarks[-1]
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
    assert fixed(indexed({"user_a.md": text} | PREFIXED), "user_a.md") == expected


def test_one_batch_spans_the_rules_and_each_item_can_be_unticked():
    both = "---\nname: a: b\ndescription: c\n---\nA fact.\n"
    files = {"user_a.md": both, "b.md": BODY, "c.md": note("c", type="usr")}
    audit = audit_of(indexed(files | PREFIXED))
    [offer] = [
        offer for offer in audit.offers if offer.mechanism == "fix-frontmatter" and offer.is_batch
    ]
    assert len({finding.rule for finding in offer.findings}) == 4
    others = [finding.id for finding in offer.findings if finding.rule != "field-missing"]
    [change] = build_group(audit, offer, unticked=others).changes
    assert change.after.decode() == both.replace("c\n---", "c\ntype: user\n---")


def test_no_single_file_spoils_the_batch():
    files = {"a.md": "Le café est prêt.\n".encode("cp1252"), "b.md": b"\0" * 9, "c.md": BODY}
    [group] = groups_of(audit_of(indexed(files)), "fix-frontmatter")
    assert group.paths == ["c.md"]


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


@pytest.mark.parametrize("gap", ["", "\n", "\n\ufeff"])
def test_a_stub_above_the_real_header_is_joined_with_it(gap):
    real = note("a", "A fact.\n\n---\n\nMore.", description="The real one")
    files = indexed({"a.md": f"---\npermalink: x\n---\n{gap}{real}"})
    assert found("field-missing", files) == []
    assert fixed(files, "a.md") == real.replace("---\n", "---\npermalink: x\n", 1)


def test_joined_headers_lose_no_value():
    files = indexed({"a.md": "---\nname: a\ntype: note\n---\n" + note("a")})
    after = fixed(files, "a.md")
    assert after == note("a").replace("---\n", "---\n# type: note\n", 1)
    assert found("frontmatter-invalid", {"a.md": after}) == []


def test_a_stubs_type_gives_way_to_a_nested_one():
    files = indexed({"a.md": f"---\ntype: note\n---\n{NESTED}"})
    assert fixed(files, "a.md") == NESTED.replace("---\n", "---\n# type: note\n", 1)


def test_two_whole_headers_that_disagree_are_left_to_the_person():
    files = indexed({"a.md": note("a", note("a", type="project"))})
    assert found("frontmatter-invalid", files)
    assert groups_of(audit_of(files), "fix-frontmatter") == []


@pytest.mark.parametrize(
    "index",
    [
        "- [Deploys](a.md) (Ask before a deploy)",
        "- [Deploys](a.md) Ask before a deploy",
        "- [Deploys](a.md) · Ask before a deploy",
        "- [Deploys](a.md) (project) — Ask before a deploy",
        "- Releases: [Deploys](a.md) — Ask before a deploy",
        "- [Deploys](a.md)\n- [Deploys](a.md) — Ask before a deploy",
    ],
)
def test_a_hook_in_any_style_gives_the_description(index):
    files = {
        "MEMORY.md": f"{index}\n",
        "a.md": "---\nname: a\ntype: user\n---\n- Ask before deploys.\n",
    }
    assert "description: Ask before a deploy\n" in fixed(files, "a.md")


@pytest.mark.parametrize("hook", ["migration still open", "migration not shipped", "see above"])
def test_a_hook_that_its_note_does_not_bear_out_is_no_description(hook):
    files = {"MEMORY.md": f"- [A](a.md) — {hook}\n", "a.md": "The migration has shipped.\n"}
    assert "description: The migration has shipped.\n" in fixed(files, "a.md")


def test_text_between_two_rules_is_no_second_header():
    body = "---\nstatus: green\n---\nA fact."
    assert found("frontmatter-invalid", indexed({"a.md": note("a", body)})) == []


BY_CHANCE = ["customer_feedback.md", "user_table.md", "circular_reference.md"]


@pytest.mark.parametrize(
    ("others", "typed"),
    [
        ({}, []),
        ({"role.md": note("role"), "tests.md": note("tests", type="feedback")}, []),
        ({"user_login.md": note("login", type="project")}, []),
        (PREFIXED, ["user_table.md"]),
        ({"tone_feedback.md": note("tone", type="feedback")}, BY_CHANCE[::2]),
        (dict.fromkeys(["feedback_a.md", "feedback_b.md", "project_c.md"], BODY), BY_CHANCE[1:2]),
    ],
    ids=["alone", "plain names", "other type", "prefixes", "suffixes", "prefixes, no headers"],
)
def test_a_name_gives_the_type_only_where_the_store_names_by_type(others, typed):
    after = repaired(audit_of(indexed(dict.fromkeys(BY_CHANCE, BODY) | others)), "fix-frontmatter")
    assert [path for path in BY_CHANCE if b"type:" in after[path]] == typed


def test_a_folder_gives_no_type_that_its_notes_contradict():
    files = indexed({"users/a.md": BODY, "users/b.md": note("b", type="project")})
    assert "type:" not in fixed(files, "users/a.md")


STEPS = "- Seed the tables first.\n- Pipe `ls | wc` over `**/*.py`.\n- Logs are in C:\\new.\n"


@pytest.mark.parametrize(
    ("hook", "body", "description"),
    [
        ("Seed the tables first. Then " + "wait and " * 40, STEPS, "Seed the tables first."),
        ("wait and " * 40, BODY, "Tests use a real database."),
        ("start the container, then…", BODY, "Tests use a real database."),
        ("pipe `ls | wc` over `**/*.py`", STEPS, "pipe `ls | wc` over `**/*.py`"),
        (r"**logs** are in C:\new", STEPS, r"logs are in C:\new"),
        ("", "Ask Dr. Okoye vs. the desk. Always.\n", "Ask Dr. Okoye vs. the desk. Always."),
        ("", "# Release steps\n\nFor a release do this:\n\n- Tag.\n", "Release steps"),
        ("", "# House rules\n\nRead this before anything.\n", "House rules"),
    ],
    ids=range(8),
)
def test_a_description_is_whole_and_about_the_note(hook, body, description):
    files = {"MEMORY.md": f"- [A](a.md) — {hook}\n", "a.md": body}
    assert document_of(fixed(files, "a.md")).field("description") == description


@pytest.mark.parametrize("header", ["", "---\nname: a\ndescription: b\n---\n"])
@pytest.mark.parametrize("answer", ["project", " P "])
def test_a_type_that_cannot_be_inferred_is_asked_for_in_the_same_decision(header, answer):
    files = indexed({"a.md": header + BODY})
    audit = audit_of(files)
    [finding] = [f for f in audit.findings if f.rule in ("frontmatter-missing", "field-missing")]
    offer = audit.offers_for(finding)[0]
    [change] = build_group(audit, offer, answer=answer).changes
    after = files | {"a.md": change.after.decode()}
    assert "\ntype: project\n" in after["a.md"]
    assert found("field-missing", after) == []
    with pytest.raises(Refused, match="the type must be"):
        build_group(audit, offer, answer="banana")
