import pytest

from memclean.layouts.catalogue import recognise
from memclean.layouts.plain.layout import PLAIN
from memclean.model.errors import Refused
from memclean.model.finding import Severity
from memclean.sources.machine import LocalMachine
from tests.layouts.on_disk import audit_folder, by_hand
from tests.stores import groups_of, write_tree

FACT = (
    "Run the booking tests against a real SQLite file, since a mock once hid a broken migration.\n"
    "Each test gets a fresh database in a temp folder, seeded with the studio's three kilns.\n"
)
DAY = "memory/2026-03-01.md"


def audit(root, files):
    return audit_folder(write_tree(root, files), PLAIN)


def rules(audit):
    return [finding.rule for finding in audit.findings]


def claw(root, files):
    return audit(root, {"SOUL.md": "Be kind.\n", "MEMORY.md": "Likes tea.\n", **files})


def test_asks_for_no_index_and_no_frontmatter(tmp_path):
    assert not audit(tmp_path, {"tests.md": FACT, "style/tabs.md": "Indent with tabs.\n"}).findings


def test_finds_duplicates_but_takes_no_leftover_for_a_page(tmp_path):
    result = audit(tmp_path, {"a.md": FACT, "b.md": FACT, "a (conflicted copy).md": FACT})
    assert sorted(rules(result)) == ["near-duplicate", "stray-file"]
    assert [page.path for page in result.store.memories] == ["a.md", "b.md"]


def test_daily_logs_and_dreams_are_no_duplicates(tmp_path):
    logs = (DAY, "memory/2026-03-02.md", "DREAMS.md", "memory/dreaming/rem/a.md")
    unread = {"memory/.dreams/a.md": FACT, "skills/a/SKILL.md": FACT, "tool.py": ""}
    result = claw(tmp_path, dict.fromkeys((*logs, "MEMORY.md"), FACT) | unread)
    assert not result.findings
    assert not set(unread) & set(result.store.documents)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("字" * 17_000, []),
        ("x" * 20_000, ["content-near-limit"]),
        ("x" * 20_001, ["content-overflow"]),
        ("🙂" * 10_001, ["content-overflow"]),
    ],
    ids=["cjk", "full", "over", "emoji"],
)
def test_openclaws_limit(tmp_path, text, found):
    assert rules(claw(tmp_path, {"MEMORY.md": text + "\n"})) == found


@pytest.mark.parametrize(("size", "found"), [(15_000, []), (15_001, ["MEMORY.md"])])
def test_openclaws_limit_on_all_start_up_files(tmp_path, size, found):
    others = dict.fromkeys(("AGENTS.md", "SOUL.md", "TOOLS.md"), "x" * 15_000)
    result = claw(tmp_path, {**others, "MEMORY.md": "x" * size})
    assert [finding.path for finding in result.findings] == found


def test_geminis_notes_need_no_frontmatter_and_its_skills_are_not_read(tmp_path):
    root = tmp_path / ".gemini/tmp/kiln/memory"
    result = audit(root, {"MEMORY.md": "- [Tests](a.md)\n", "a.md": FACT, "skills/a/b.md": FACT})
    assert recognise(LocalMachine(root)) is PLAIN
    assert not result.findings


def test_names_the_middle_that_openclaw_drops(tmp_path):
    write_tree(tmp_path, {"openclaw.json": "{agents: {defaults: {bootstrapMaxChars: 1000}}}"})
    sections = "".join(f"## Topic {n:02}\n{'x' * 87}\n" for n in range(15))
    (finding,) = claw(tmp_path / "workspace", {"MEMORY.md": sections}).findings
    assert finding.severity is Severity.CRITICAL
    assert "lines 16 to 26 never load" in finding.message
    assert [clue.text for clue in finding.evidence] == [f"Topic {n:02}" for n in range(8, 13)]


@pytest.mark.parametrize(
    ("path", "text", "mechanism", "reason"),
    [
        ("MEMORY.md", None, "delete", "by name"),
        ("DREAMS.md", "Other.\n", "edit", "writes DREAMS.md itself"),
        (DAY, "two\n## REM Sleep\nzzz\n", "edit", "line number"),
        (DAY, "two\none\n## REM Sleep\nzzz\n", "edit", "line number"),
        (DAY, "one\ntwo\n## REM Sleep\nawake\n", "edit", "sleep blocks"),
        ("MEMORY.md", "Tea. Source: old/a.md#L1-L2\n", "update-path", "noted for itself"),
    ],
)
def test_what_openclaw_writes_is_protected(tmp_path, path, text, mechanism, reason):
    files = {
        "MEMORY.md": f"Tea. Source: {DAY}#L1-L2\n",
        "DREAMS.md": "A dream.\n",
        DAY: "one\ntwo\n## REM Sleep\nzzz\n",
    }
    with pytest.raises(Refused, match=reason):
        by_hand(claw(tmp_path, files), path, text, mechanism)


@pytest.mark.parametrize("text", ["ONE\ntwo\n", "one\ntwo\nthree\n"])
def test_a_daily_log_can_be_reworded_in_place_or_added_to(tmp_path, text):
    assert by_hand(claw(tmp_path, {DAY: "one\ntwo\n"}), DAY, text).paths == [DAY]


def test_clines_six_files_stay(tmp_path):
    files = {"projectbrief.md": "Kilns.\n", "techContext.md": FACT, "tests.md": FACT}
    merges = groups_of(audit(tmp_path, files), "merge")
    assert {c.path for group in merges for c in group.changes if c.after is None} == {"tests.md"}


def test_codex_is_read_only_and_repeats_itself_by_design(tmp_path):
    files = dict.fromkeys(("MEMORY.md", "memory_summary.md", "raw_memories.md"), FACT)
    result = audit(tmp_path, files | {"MEMORY.md.tmp": ""})
    assert rules(result) == ["stray-file"]
    assert not result.offers
    with pytest.raises(Refused, match="read-only"):
        by_hand(result, "MEMORY.md", "Other.\n")


def test_hermes_has_limits_a_lock_and_exact_delimiters(tmp_path):
    write_tree(tmp_path, {"config.yaml": "memory:\n  memory_char_limit: 20\n"})
    root = tmp_path / "memories"
    result = audit(root, {"MEMORY.md": "Likes tea.\n§\nUses vim.", "MEMORY.md.lock": ""})
    assert [(f.rule, f.severity) for f in result.findings] == [("content-overflow", "warning")]
    assert result.store.evidence.layout.locks == (root / "MEMORY.md.lock",)
    assert list(result.store.documents) == ["MEMORY.md"]
    with pytest.raises(Refused, match="just §"):
        by_hand(result, "MEMORY.md", "Tea.\n§ \nVim.")
    with pytest.raises(Refused, match="exceeds"):
        by_hand(result, "MEMORY.md", "Likes tea, and uses vim.")


def test_serenas_patterns_and_links_are_respected(tmp_path):
    config = 'read_only_memory_patterns: ["team/.*", "("]\nignored_memory_patterns:\n- old_.*\n'
    write_tree(tmp_path, {".serena/project.yml": config})
    files = {"team/a.md": "Tabs.\n", "tests.md": FACT, "old_a.md": FACT, "b.md": "`mem:tests`\n"}
    result = audit(tmp_path / ".serena/memories", files)
    assert "near-duplicate" not in rules(result)
    assert by_hand(result, "b.md", None, "delete").paths == ["b.md"]
    for path, text, mechanism, reason in [
        ("team/a.md", "Spaces.\n", "edit", "read-only"),
        ("tests.md", None, "delete", "b.md links to mem:tests"),
    ]:
        with pytest.raises(Refused, match=reason):
            by_hand(result, path, text, mechanism)


def test_a_merge_leaves_serena_one_memory_to_list(tmp_path):
    result = audit(tmp_path / ".serena/memories", {"a.md": FACT, "b.md": FACT})
    written = [c.path for c in groups_of(result, "merge")[0].changes if c.before is None]
    assert [path.endswith(".md.archived") for path in written] == [True]
