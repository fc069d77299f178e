from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memclean.layouts.state.layout import STATE
from memclean.layouts.state.recognise import recognises
from memclean.model.errors import Refused
from memclean.model.finding import Severity
from memclean.sources.machine import LocalMachine
from tests.layouts.on_disk import audit_folder, by_hand
from tests.stores import NOW, audit_of, groups_of, repaired, write_tree

HEAD = """---
hefesto_version: "1.2.0"
initialized: 2026-03-01T09:00:00Z
last_updated: "2026-03-05T12:10:00Z"
---
"""
CODEX = "| codex | PATH | .codex/skills/ | 0.9.4 | active |\n"
QWEN = "| qwen | config_directory | .qwen/skills/ | null | warning_no_path |\n"
TIDES = "| tides | codex, qwen | 2026-03-02T08:00:00Z | 2026-06-01T09:00:00Z |\n"
SOUND = f"""{HEAD}
# Hefesto Project State

## Detected CLIs

| CLI | Detection Method | Skills Directory | Version | Status |
|-----|------------------|------------------|---------|--------|
{CODEX}{QWEN}
## Skill Registry

| Skill Name | CLIs | Created | Last Modified |
|------------|------|---------|---------------|
{TIDES}
## State Metadata

- **Total Skills**: 1
- **Active CLIs**: 1
- **Last Validation**: 2026-03-05T12:10:00Z
"""
REVALIDATED = SOUND.replace("**: 2026-03-05T12:10:00Z", "**: 2026-09-15T12:00:00Z")
SKILLS = {".codex/skills/tides/SKILL.md": "# Tides\n", ".qwen/skills/tides/SKILL.md": "# Tides\n"}
BACKUP = "MEMORY.md.backup.2026-09-15T12-00-00Z"


@pytest.fixture
def audit(tmp_path, home, monkeypatch):
    """Codex is on PATH, and Qwen has only a config folder."""
    write_tree(home, {"bin/codex": "#!/bin/sh\n: > ~/ran\necho codex-cli 3.1.4\n", ".qwen/a": ""})
    write_tree(home, {"bin/codex.cmd": f'@echo.> "{home / "ran"}"\r\n@echo codex-cli 3.1.4\r\n'})
    (home / "bin/codex").chmod(0o755)
    monkeypatch.setenv("PATH", str(home / "bin"))

    def audit(text, others=SKILLS, **inputs):
        return audit_folder(write_tree(tmp_path, {"MEMORY.md": text, **others}), STATE, **inputs)

    return audit


def rebuilt(audit):
    files = repaired(audit, "rebuild-state")
    assert files[BACKUP] == audit.store.snapshot.data("MEMORY.md")
    return files["MEMORY.md"].decode()


def remarks(audit):
    return " ".join(groups_of(audit, "rebuild-state")[0].remarks)


@pytest.mark.parametrize(
    "text",
    [
        SOUND,
        "\ufeff" + SOUND.replace("\n", "\r\n"),
        SOUND.replace("| CLI | Detection", "| CLI    | Detection").replace(TIDES, ""),
        SOUND.replace("\n## Skill", "\nKey:\n\n| Word | Meaning |\n|--|--|\n| a | b |\n\n## Skill"),
    ],
)
def test_a_sound_file_is_left_alone(audit, tmp_path, text):
    result = audit(text, {**SKILLS, "README.md": "Hello", "src/a.tmp": ""})
    assert recognises(LocalMachine(tmp_path))
    assert list(result.store.documents) == ["MEMORY.md"]
    assert (result.findings, result.offers) == ((), ())


@pytest.mark.parametrize(
    "text",
    [
        "Use pnpm.\n",
        "Use pnpm.\n" + "\0" * 64,
        "# Notes\n\nhefesto_version: bump it on release\n",
        f"# Notes\n\nThe format:\n\n```\n{SOUND}```\n",
        "# Notes\n\n## Detected CLIs\n\nOnly Codex so far.\n\n## Plans\n\n## Decisions\n",
    ],
)
def test_a_handwritten_file_is_never_rebuilt(audit, tmp_path, text):
    result = audit(text, {**SKILLS, ".hefesto/version": "2.2.0"}, force=True)
    assert not recognises(LocalMachine(tmp_path))
    assert "state-handwritten" in [finding.rule for finding in result.findings]
    assert not result.offers
    with pytest.raises(Refused, match=r"handwritten|not a text file"):
        by_hand(result, "MEMORY.md", SOUND, "rebuild-state")


def test_an_empty_file_alone_is_no_state_file(tmp_path):
    assert not recognises(LocalMachine(write_tree(tmp_path, {"MEMORY.md": ""})))


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        (HEAD, "", "frontmatter-missing"),
        ('"1.2.0"', "a: b: c", "frontmatter-invalid"),
        ('Z"\n---', 'Z"', "frontmatter-invalid"),
        ("initialized: 2026-03-01T09:00:00Z\n", "", "field-missing"),
        ('"1.2.0"', "1.2", "field-invalid"),
        ("2026-03-01T09:00:00Z", "last spring", "field-invalid"),
        ("2026-03-01T09", "2027-03-01T09", "field-invalid"),
        ("last_updated", "```\nlast_updated", "frontmatter-invalid"),
        ("## Skill Registry", "## Skills", "table-invalid"),
        ("| CLI | Detection Method |", "| Tool | Method |", "table-invalid"),
        (TIDES, "| tides | codex |\n", "table-invalid"),
        ("| PATH |", "| magic |", "value-invalid"),
        ("| active |", "| error |", "value-invalid"),
        (QWEN, QWEN * 2, "value-invalid"),
        (TIDES, TIDES * 2, "value-invalid"),
        ("| tides |", "| Tide_Tables |", "value-invalid"),
        ("codex, qwen", "codex, gemini", "value-invalid"),
        ("2026-03-02T08", "2026-07-02T08", "value-invalid"),
    ],
)
def test_finds_and_repairs_each_fault(audit, old, new, rule):
    result = audit(SOUND.replace(old, new))
    assert [(f.rule, f.severity) for f in result.findings] == [(rule, Severity.CRITICAL)]
    text = rebuilt(result)
    assert "| tides | codex, qwen |" in text
    assert not audit(text).findings


def test_broken_yaml_gets_new_frontmatter(audit):
    result = audit("---\ninvalid: yaml: syntax:\n---\n" + SOUND.split("\n", 3)[3])
    now = "2026-09-15T12:00:00Z"
    head = f'---\nhefesto_version: "1.0.0"\ninitialized: {now}\nlast_updated: {now}\n---\n'
    assert rebuilt(result) == REVALIDATED.replace(HEAD, head)
    assert "Recovered: 2 CLIs and 1 skill." in remarks(result)
    assert "time of initialization" in remarks(result)


def test_a_file_cut_off_in_its_frontmatter_keeps_the_values_that_are_left(audit):
    text = rebuilt(audit("".join(SOUND.splitlines(keepends=True)[:3])))
    assert text.startswith('---\nhefesto_version: "1.2.0"\ninitialized: 2026-03-01T09:00:00Z\n')
    assert "| tides | codex, qwen | 2026-06-01T09:00:00Z | 2026-06-01T09:00:00Z |" in text


def test_bad_tables_keep_the_frontmatter_and_a_persons_words(audit):
    words = "\n## Why\n\nOur own words.\n"
    damaged = (SOUND.replace(QWEN, "| qwen |\n") + words).replace("\n", "\r\n")
    assert rebuilt(audit(damaged)) == (REVALIDATED + words).replace("\n", "\r\n")


def test_zero_bytes_and_run_together_totals_do_not_stop_a_recovery(audit):
    damaged = SOUND.replace("## Skill", "\0## Skill").replace("1\n- **Last", "**Last")
    assert not audit(rebuilt(audit(damaged))).findings


def test_a_missing_field_keeps_other_keys(audit):
    damaged = SOUND.replace('hefesto_version: "1.2.0"', "# ours\nteam:\n  - tides")
    assert "# ours\nteam:\n  - tides\n---\n" in rebuilt(audit(damaged))


def test_bad_values_keep_the_valid_rows_and_add_what_is_on_the_disk(audit):
    elsewhere = "|  cursor  | manual | tools/skills/ | null | manual |\n"
    damaged = SOUND.replace(QWEN, elsewhere + "| vim | magic | x/ | null | active |\n")
    skill = {".github/skills/moon/SKILL.md": "---\ncreated: 2026-01-05\n---\n"}
    result = audit(damaged, SKILLS | skill | {".qwen/skills/Bad Name/SKILL.md": ""})
    text = rebuilt(result)
    assert text.startswith(HEAD)
    assert (
        f"{CODEX}{elsewhere}| copilot | manual | .github/skills/ | null | manual |\n{QWEN}" in text
    )
    assert f"{TIDES}| moon | copilot | 2026-01-05T00:00:00Z | 2026-06-01T09:00:00Z |\n" in text
    assert "the CLI row vim" in remarks(result)
    assert "Bad Name" in remarks(result)


def test_what_hefesto_only_warns_of_is_a_warning(audit):
    result = audit(SOUND.replace("0.9.4", "v0.9.4"))
    assert [finding.severity for finding in result.findings] == [Severity.WARNING]
    assert rebuilt(result) == REVALIDATED


@pytest.mark.parametrize("wreck", ["", "\n", b"\0" * 64, bytes(range(256)), "---\nhefes"])
def test_an_empty_file_is_rebuilt_whole(audit, tmp_path, wreck):
    result = audit(wreck)
    assert recognises(LocalMachine(tmp_path))
    assert "\n# Hefesto Project State\n" in (text := rebuilt(result))
    assert not audit(text).findings


def test_runs_a_cli_only_when_asked_to(audit, home):
    assert "| codex | PATH | .codex/skills/ | null | active |" in rebuilt(audit(""))
    assert not (home / "ran").exists()
    assert "| 3.1.4 |" in rebuilt(audit("", cli_versions=True))


def test_warns_when_there_is_no_cli_folder(audit):
    result = audit(HEAD, {})
    assert "no-cli-folder" in [finding.rule for finding in result.findings]
    assert "No CLI's skills folder" in remarks(result)


def test_force_rebuilds_a_sound_file_from_the_disk(audit):
    gone = TIDES.replace("tides", "gone")
    assert rebuilt(audit(SOUND.replace(TIDES, TIDES + gone), force=True)) == REVALIDATED


def test_the_id_does_not_follow_the_clock(audit):
    times = (NOW, NOW + timedelta(minutes=3))
    first, later = (groups_of(audit("", now=now), "rebuild-state")[0] for now in times)
    assert first.id == later.id


def backups(*days):
    names = (f"MEMORY.md.backup.{NOW - timedelta(days=day):%Y-%m-%dT%H-%M-%S}Z" for day in days)
    return dict.fromkeys(names, SOUND)


@pytest.mark.parametrize(
    ("text", "kept", "old"),
    [(SOUND, (1, 2, 3, 4, 5), (6,)), (SOUND, (30,), (31,)), ("", (40,), (50,))],
)
def test_removes_old_backups_but_not_the_last_sound_copy(audit, text, kept, old):
    files = repaired(audit(text, backups(*kept, *old)), "remove-backups")
    assert set(files) == {"MEMORY.md", *backups(*kept)}


def test_an_old_backup_with_a_line_of_its_own_stays(audit):
    (same,), (fuller,) = backups(40), backups(50)
    result = audit(REVALIDATED, {same: SOUND, fuller: f"{SOUND}\nAsk before adding a CLI.\n"})
    assert set(repaired(result, "remove-backups")) == {"MEMORY.md", fuller}
    assert [c.text for f in result.findings for c in f.evidence] == ["Ask before adding a CLI."]


def test_two_old_backups_do_not_vouch_for_each_other(audit):
    assert not audit(SOUND, dict.fromkeys(backups(40, 50), f"{SOUND}\nMine.\n")).offers


def test_a_backup_is_never_overwritten(audit):
    files = repaired(audit("", {BACKUP: "earlier"}), "rebuild-state")
    assert (files[BACKUP], files[f"{BACKUP}-2"]) == (b"earlier", b"")


def test_a_missing_file_is_not_made_up(tmp_path):
    root = write_tree(tmp_path, SKILLS | backups(40))
    assert recognises(LocalMachine(root))
    result = audit_folder(root, STATE)
    assert [finding.rule for finding in result.findings] == ["state-missing"]
    assert not result.offers


@pytest.mark.parametrize(
    ("text", "reason"),
    [(None, "never removed"), (SOUND.replace("| PATH", "| x"), "refuse"), ("Hi\n", "state file")],
)
def test_a_person_is_held_to_the_promises_too(audit, text, reason):
    with pytest.raises(Refused, match=reason):
        by_hand(audit(SOUND), "MEMORY.md", text)


def test_a_person_may_mend_one_fault_of_two(audit):
    one = SOUND.replace("| PATH", "| x")
    assert by_hand(audit(one.replace(TIDES, TIDES * 2)), "MEMORY.md", one).changes


@given(st.sets(st.integers(0, SOUND.count("\n")), max_size=12), st.integers(0, len(SOUND)))
def test_whatever_lines_are_lost_the_file_is_recovered(lost, cut):
    lines = SOUND[: len(SOUND) - cut].splitlines(keepends=True)
    text = "".join(line for at, line in enumerate(lines) if at not in lost)
    result = audit_of({"MEMORY.md": text}, STATE)
    if result.offers:
        assert not audit_of({"MEMORY.md": rebuilt(result)}, STATE).findings
    else:
        assert {finding.rule for finding in result.findings} <= {"state-handwritten"}


def test_a_short_cli_row_is_not_blamed_on_the_skills_that_name_it(audit):
    findings = audit(SOUND.replace(" 0.9.4 | active |", "")).findings
    assert [finding.rule for finding in findings] == ["table-invalid"]


def test_a_file_of_nothing_but_broken_frontmatter_is_recovered(audit, tmp_path):
    result = audit("---\ninvalid: yaml: syntax:\n---\n")
    assert recognises(LocalMachine(tmp_path))
    assert "| tides | codex, qwen |" in rebuilt(result)


def test_an_overwritten_file_is_not_rebuilt_but_its_backup_is_named(audit, tmp_path):
    result = audit("Some words.\n", {**SKILLS, BACKUP: SOUND})
    assert recognises(LocalMachine(tmp_path))
    assert BACKUP in result.findings[0].message
    assert not result.offers
