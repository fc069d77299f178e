import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memclean.store.index_load import load_of
from tests.fakes import fake_token
from tests.indexes import audit, index_of, long_store, store_with
from tests.stores import audit_of, groups_of, indexed, note, repaired

NEW = note("New rule", description="why it matters")


def added(files):
    return repaired(audit(files), "add-to-index")


@pytest.mark.parametrize(
    ("index", "line"),
    [
        ("", "- [New rule](new.md) — why it matters"),
        ("- [A](a.md) — x\n", "- [New rule](new.md) — why it matters"),
        ("* [a.md](a.md) - x\n", "* [new.md](new.md) - why it matters"),
        ("1. **[A](a.md)**: x\n", "2. **[New rule](new.md)**: why it matters"),
        ("- [[a]] -- x\n", "- [[new]] -- why it matters"),
        ("- `a.md` — x\n", "- `new.md` — why it matters"),
        ("| T | F | W |\n|-|-|-|\n| A | a.md | x |\n", "| New rule | new.md | why it matters |"),
    ],
)
def test_the_entry_has_the_indexs_style(index, line):
    files = store_with(index, *(["a"] if index else []), new=NEW)
    assert index_of(added(files)) == f"{index}{line}\n"


SECTIONS = "## Feedback\n- [A](a.md)\n\n## Projects\n- [B](b.md)\n\n## Tools\nUse pnpm.\n"


@pytest.mark.parametrize(
    ("type", "above"),
    [
        ("feedback", "- [A](a.md)\n"),
        ("project", "- [B](b.md)\n"),
        ("reference", "## Reference\n\n"),
    ],
)
def test_the_entry_goes_to_its_section(type, above):
    files = store_with(SECTIONS, "a", "b", new=note("New", type=type))
    assert f"{above}- [New](new.md)" in index_of(added(files))


def test_a_section_is_also_chosen_by_subject():
    index = "## Testing\n- [A](a.md)\n## Deployment\n- [B](b.md)\n"
    files = store_with(index, "a", "b", new=note("Deployment windows"))
    assert "(b.md)\n- [Deployment windows]" in index_of(added(files))


def test_a_note_without_frontmatter_is_listed_by_its_heading():
    files = store_with("", new="# Release steps\n\nTag first. Then push.\n")
    assert index_of(added(files)) == "- [Release steps](new.md) — Tag first\n"


def test_one_entry_serves_an_unlisted_second_level_index():
    after = added(store_with("", "a", "b", more="# More\n- [A](a.md)\n- [B](b.md)\n"))
    assert index_of(after) == "- [More](more.md) — A; B\n"


def test_line_ends_and_a_missing_last_newline_are_kept():
    after = added(store_with(b"# I\r\n- [A](a.md) - x", "a", new=NEW))
    assert after["MEMORY.md"] == b"# I\r\n- [A](a.md) - x\r\n- [New rule](new.md) - why it matters"


def test_an_entry_never_lands_in_an_open_fence():
    assert audit(added(store_with("```\nmake test\n", new=NEW))).findings == ()


def test_a_secret_in_a_description_stays_out():
    secret = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    after = added(store_with("", new=note("Token", description=f"use {secret}")))
    assert index_of(after) == "- [Token](new.md)\n"


MARKUP = [*"[]()`<>|#\\%* \n\r\x1b\u2028\u202e", "[[", "]]", "](", "<!--", "x", "gone.md", "é"]
markup = st.lists(st.sampled_from(MARKUP), max_size=12).map("".join)


@given(title=markup, hook=markup, stem=st.text("ab ()[]#%`<'é&?", min_size=1, max_size=6))
def test_no_title_hook_or_name_breaks_the_line(title, hook, stem):
    text = note(json.dumps(title, ensure_ascii=False).replace("\\n", "\n  "), description=hook)
    after = added(store_with("- [A](a.md) — x\n", "a") | {f"n{stem}.md": text})
    assert len(index_of(after).splitlines()) == 2
    assert [f for f in audit(after).findings if f.path == "MEMORY.md" or f.rule == "orphan"] == []


@pytest.mark.parametrize(
    "files", [long_store(199), long_store(200), long_store(230), long_store(150, hook="x" * 144)]
)
def test_a_full_index_is_never_pushed_further(files):
    files = files | {f"new{n}.md": NEW for n in range(5)}
    after = added(files)
    before_load, after_load = (load_of(audit(some).store) for some in (files, after))
    assert {entry.path for entry in after_load.cut} <= {entry.path for entry in before_load.cut}
    assert not [finding for finding in audit(after).findings if finding.rule == "orphan"]
    assert b"(new4.md)" in after["MEMORY-more-notes.md"]


def test_later_orphans_join_the_same_second_level_index():
    first = added(long_store(200) | {"new.md": NEW})
    second = added(first | {"newer.md": NEW})
    assert second["MEMORY.md"] == first["MEMORY.md"]
    assert b"(newer.md)" in second["MEMORY-more-notes.md"]


@pytest.mark.parametrize("name", ["lat\udce9.md", "x\u202e.md"])
def test_an_odd_name_gets_a_link_that_lands_and_hides_nothing(name):
    files = {**indexed({"a.md": note("a")}), name: note("Odd", "Something else.")}
    assert not audit_of(repaired(audit_of(files), "add-to-index")).findings


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_its_id_outlives_the_removal_of_a_last_line_with_no_newline(end):
    index = end.join(["# Memory", "- [a](a.md) — a hook", "- [gone](gone.md) — a hook"])
    audit = audit_of({"MEMORY.md": index, "a.md": note("a"), "b.md": note("b", "Another.")})
    later = audit_of(repaired(audit, "remove-link"))
    assert groups_of(audit, "add-to-index")[0].id == groups_of(later, "add-to-index")[0].id


LONG = "when the nightly import of the supplier catalogue has stopped half way " * 2
CHINESE = "在供应商目录的夜间导入中途停止的时候" * 8


@pytest.mark.parametrize(
    ("description", "hook"),
    [
        (f"Restarting {LONG}is never safe", f"Restarting {LONG}is never safe"),
        (f"Restarting {LONG * 2}is never safe", ""),
        (f"Never restart the worker. It fails {LONG * 2}", "Never restart the worker."),
        (f"Ask Dr. Roe, inkl. Team, {LONG * 2}", ""),
        (f"不要重启。{CHINESE * 2}会失败。", "不要重启。"),
        (f"{CHINESE * 2}不要重启。", ""),
        ("Lint **all** of src/**/*.py, up to 2**10", "Lint all of src/**/*.py, up to 2**10"),
        ("Use `[[ -f x ]]` in C:\\new, a --> b", "Use `[[ -f x ]]` in C:\\new, a --> b"),
        ('"Tag first.\\nThen push."', "Tag first. Then push."),
    ],
)
def test_a_hook_is_a_whole_statement_in_the_notes_words(description, hook):
    after = added(store_with("", new=note("Rule", description=description)))
    assert index_of(after) == "- [Rule](new.md)" + (f" — {hook}\n" if hook else "\n")


@pytest.mark.parametrize(
    ("body", "hook"),
    [
        (
            "Use a pool, e.g. PgBouncer, in staging. Or not.",
            " — Use a pool, e.g. PgBouncer, in staging",
        ),
        ("Whatever the ticket says, we have agreed never to run these:\n\n- reset", ""),
    ],
)
def test_an_opening_sentence_is_taken_whole_or_not_at_all(body, hook):
    assert index_of(added(store_with("", new=f"# Rule\n\n{body}\n"))) == f"- [Rule](new.md){hook}\n"


@pytest.mark.parametrize(
    ("words", "encoding"),
    [("本番環境には金曜日に配備しない", "shift_jis"), ("周五不要部署到生产环境", "gbk")],
)
def test_text_that_may_be_misread_stays_out(words, encoding):
    files = store_with(
        "", deploy_days=note(words, words, description=words).encode(encoding), new=NEW
    )
    assert index_of(added(files)) == (
        "- [Deploy days](deploy_days.md)\n- [New rule](new.md) — why it matters\n"
    )


def test_a_name_that_is_a_secret_stays_out():
    assert groups_of(audit(store_with("", fake_token())), "add-to-index") == []


def test_the_preview_quotes_the_related_lines_that_load():
    files = indexed({f"{word}.md": note(word, word) for word in ("tides", "fares", "pets")})
    files["MEMORY.md"] += "- Run at most three parallel agents\n"
    files["new.md"] = note("Fleet", "Run eight parallel agents.", description="Run eight agents")
    (group,) = groups_of(audit(files), "add-to-index")
    assert "Run eight agents" in group.remarks[0]
    assert group.remarks[1:] == ("  MEMORY.md:4: Run at most three parallel agents",)
