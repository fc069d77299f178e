import pytest

from memclean.model.errors import Refused
from memclean.model.finding import Severity
from tests.agents.folders import FACT, audit, messages, rules
from tests.command import report
from tests.layouts.on_disk import by_hand
from tests.stores import write_tree

DAY = "memory/2026-03-01.md"


def claw(root, files):
    return audit(root, {"SOUL.md": "Be kind.\n", "MEMORY.md": "Likes tea.\n", **files})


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
    others = dict.fromkeys(("AGENTS.md", "SOUL.md", "IDENTITY.md"), "x" * 15_000)
    result = claw(tmp_path, {**others, "MEMORY.md": "x" * size})
    assert [finding.path for finding in result.findings] == found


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


def test_a_named_daily_note_is_a_daily_note(tmp_path):
    named = "memory/2026-03-01-kiln-booking.md"
    result = claw(tmp_path, {"MEMORY.md": FACT, named: FACT + "Fired it yesterday.\n"})
    assert not result.findings
    with pytest.raises(Refused, match="line number"):
        by_hand(result, named, None, "archive")


def test_retired_files_neither_load_nor_count(tmp_path):
    result = claw(tmp_path, {"TOOLS.md": "x" * 70_000, "HEARTBEAT.md": "Check the kiln.\n"})
    assert not result.findings
    assert "".join(result.layout.loads(result.store)) == "Likes tea.\nBe kind.\n"
    assert "no longer loads HEARTBEAT.md and TOOLS.md" in result.store.evidence.layout.notices[0]


def test_agents_md_has_a_cut_of_its_own(tmp_path):
    (message,) = messages(claw(tmp_path, {"AGENTS.md": ("x" * 99 + "\n") * 300}))
    assert "lines 91 to 270 load only as a digest" in message


@pytest.mark.parametrize(
    "agents",
    [
        "entries: {strict: {workspace: '~/strict', bootstrapMaxChars: 100}, easy: {}}",
        "list: [{id: 'strict', workspace: '~/strict', bootstrapMaxChars: 100}, {id: 'easy'}]",
    ],
)
def test_each_agent_has_its_own_limits(home, agents):
    config = "{agents: {\n// bootstrapMaxChars: 5\n%s, defaults: {bootstrapMaxChars: 5e2},}}"
    write_tree(home, {".openclaw/openclaw.json": config % agents})
    for place, limit in (("strict", 100), (".openclaw/workspace-easy", 500)):
        (message,) = messages(audit(home / place, {"MEMORY.md": "x" * 600}))
        assert f"limit of {limit}:" in message


def test_the_setting_wins_over_the_variable_and_that_over_the_usual_place(home, monkeypatch):
    monkeypatch.chdir(write_tree(home / "app", {}))
    for name in (".openclaw/workspace", "named", "set"):
        write_tree(home / name, {"MEMORY.md": "Likes tea.\n"})
    opened = [report()["store"]["path"]]
    monkeypatch.setenv("OPENCLAW_WORKSPACE_DIR", str(home / "named"))
    opened.append(report()["store"]["path"])
    write_tree(home, {".openclaw/openclaw.json": "{agents: {defaults: {workspace: '~/set'}}}"})
    opened.append(report()["store"]["path"])
    assert opened == [str(home / name) for name in (".openclaw/workspace", "named", "set")]


def test_settings_that_cannot_be_read_are_named(tmp_path):
    write_tree(tmp_path, {"openclaw.json": "{agents: {"})
    (notice,) = claw(tmp_path / "workspace", {}).store.evidence.layout.notices
    assert "openclaw.json is not valid JSON5" in notice
