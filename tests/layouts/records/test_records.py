import json
import os
from datetime import timedelta

import pytest
from msgspec.structs import replace

from memclean.layouts.catalogue import recognise
from memclean.layouts.records.layout import RECORDS
from memclean.model.errors import Refused
from memclean.model.snapshot import Skipped
from memclean.sources.machine import LocalMachine
from tests.layouts.on_disk import audit_folder, by_hand
from tests.stores import NOW, WRITTEN, audit_of, groups_of, repaired, write_tree

SESSIONS = ".ai/repo/sessions"
STATE = ".ai/local/state"
LEDGER = f"{STATE}/ledger.jsonl"
TEMP = f"{SESSIONS}/.tmp.Ab12Cd"
RECORD = f"{SESSIONS}/first.md"


def record(session="s-1", body="Split the parser."):
    return (
        f"---\nschema: session/v1\nkind: session\nsession_id: {session}\n"
        "started_at: 2026-04-02T16:00:00Z\nclosed_at: 2026-04-02T17:15:00Z\noutcome: closed\n"
        f"---\n\n{body}\n"
    )


@pytest.fixture
def audit(tmp_path):
    def audit(files, older_than=3600, **inputs):
        root = write_tree(tmp_path, {RECORD: record(), **files})
        return audit_folder(root, RECORDS, older_than=older_than, **inputs)

    return audit


def verdicts(audit):
    return {f.path: f.evidence[0].text for f in audit.findings if f.rule == "stray-file"}


def test_a_healthy_store_is_quiet_and_needs_no_threshold(audit, tmp_path):
    result = audit({f"{STATE}/sessions-open/s-2.yaml": "a: 1\n"}, older_than=None)
    assert recognise(LocalMachine(tmp_path)).name == "records"
    assert not result.findings
    assert result.store.evidence.layout.awaited is None


def test_reads_nothing_else_of_the_project(audit):
    others = {"src/a.mj-tmp": "", ".tmp.x": "", ".ai/repo/adrs/.tmp.x": "", "README.md": "Hello"}
    assert list(audit(others).store.documents) == [RECORD]


@pytest.mark.parametrize(
    ("path", "content", "verdict"),
    [
        (TEMP, "somebody's scratch\n", "foreign"),
        (TEMP, b"\xff\0\xfe\x01\x02", "foreign"),
        (TEMP, "\n", "foreign"),
        (TEMP, record(body="Split the parser.\nAnd more."), "incomplete"),
        (TEMP, record("s-2")[:90], "incomplete"),
        (f"{STATE}/gone.yaml.mj-tmp", "a: 1\n", "incomplete"),
        (f"{RECORD}.mj-tmp", record(body="Other words."), "incomplete"),
    ],
)
def test_what_could_be_lost_is_left(audit, path, content, verdict):
    result = audit({path: content})
    assert verdicts(result) == {path: verdict}
    assert not result.offers


def test_a_folder_is_never_removed(audit, tmp_path):
    folders = {".mj-stage.x": "orphan", TEMP: "foreign", f"{STATE}/checkpoints/old": "foreign"}
    for folder in folders:
        write_tree(tmp_path / folder, {"a": ""})
        os.utime(tmp_path / folder, (WRITTEN.timestamp(),) * 2)
    result = audit({})
    assert verdicts(result) == folders
    assert not result.offers


def test_a_symlink_is_never_removed(audit, tmp_path):
    write_tree(tmp_path, {RECORD: record()})
    (tmp_path / TEMP).symlink_to("first.md")
    assert not audit({}, now=NOW + timedelta(days=9999)).offers


@pytest.mark.parametrize("unread", [TEMP, f"{SESSIONS}/second.md"])
def test_nothing_is_concluded_from_a_file_that_was_not_read(audit, unread):
    store = audit({TEMP: record("s-2")}).store
    files = {path: file for path, file in store.snapshot.files.items() if path != unread}
    skipped = {unread: Skipped("permission denied", WRITTEN.timestamp())}
    snapshot = replace(store.snapshot, files=files, skipped=skipped)
    result = audit_of(snapshot, RECORDS, evidence=store.evidence, settings=store.settings)
    assert verdicts(result) == {TEMP: "unmeasurable"}
    assert not result.offers


@pytest.mark.parametrize(
    ("age", "verdict"), [(-1, "unmeasurable"), (0, "live"), (3599, "live"), (3600, "orphan")]
)
def test_age_decides_first(audit, age, verdict):
    result = audit({TEMP: ""}, now=WRITTEN + timedelta(seconds=age))
    assert verdicts(result) == {TEMP: verdict}
    assert bool(result.offers) == (verdict == "orphan")


@pytest.mark.parametrize("policy", ["", "session:\n  stranded_after: 0\n", "session: [\n"])
def test_without_a_threshold_nothing_is_offered(audit, policy):
    result = audit({TEMP: "", ".ai/repo/policy.yaml": policy}, older_than=None)
    assert result.store.evidence.layout.awaited.name == "older-than"
    assert verdicts(result) == {TEMP: "unmeasurable"}
    assert not result.offers


def test_the_option_wins_over_the_policy(audit):
    policy = "---\nother: [\nsession: # ours\n\n  stranded_after: '900d' # long\nnext: 1\n"
    files = {TEMP: "", ".ai/repo/policy.yaml": policy.replace("\n", "\r\n")}
    assert verdicts(audit(files, older_than=None)) == {TEMP: "live"}
    assert verdicts(audit(files)) == {TEMP: "orphan"}


def test_removes_orphans(audit):
    kept = {f"{STATE}/deep/now.yaml": "task: b\n"}
    orphans = {
        TEMP: record(),
        f"{SESSIONS}/.tmp.cutoff": record()[:-9],
        f"{STATE}/handovers/.tmp.empty": "",
        f"{STATE}/sessions/.tmp.crlf": record().replace("\n", "\r\n"),
        f"{STATE}/deep/now.yaml.mj-tmp": "task: b\n",
    }
    result = audit(kept | orphans)
    assert verdicts(result) == dict.fromkeys(orphans, "orphan")
    assert set(repaired(result, "remove-stray")) == {RECORD, *kept}


@pytest.mark.parametrize("target_written", [0, NOW.timestamp()])
def test_a_rename_temp_with_a_line_of_its_own_is_left(audit, tmp_path, target_written):
    write_tree(tmp_path, {f"{STATE}/now.yaml": "task: a\nstatus: active\n"})
    os.utime(tmp_path / STATE / "now.yaml", (target_written,) * 2)
    result = audit({f"{STATE}/now.yaml.mj-tmp": "task: b\n"})
    assert verdicts(result) == {f"{STATE}/now.yaml.mj-tmp": "incomplete"}
    assert not result.offers


def test_publishes_an_only_copy_with_its_ledger_line(audit):
    git = {".git/HEAD": "ref: refs/heads/fix/tides\n", ".git/refs/heads/fix/tides": "abc1234" * 5}
    result = audit({TEMP: record("s-2"), LEDGER: '{"ts":"cut', **git})
    files = repaired(result, "publish-stray")
    (path,) = set(files) - {RECORD, LEDGER}
    assert path.startswith(f"{SESSIONS}/20260915T120000Z--s-2--fix-tides--abc1234--")
    assert files[path] == record("s-2").encode()
    cut, line, end = files[LEDGER].decode().split("\n")
    assert (cut, end) == ('{"ts":"cut', "")
    event = json.loads(line)
    assert (event["event"], event["session_id"]) == ("session.recovered", "s-2")
    assert event["session_path"] == path
    assert groups_of(result, "publish-stray")[0].changes[0].mode == 0o600


def test_the_id_of_a_publication_does_not_follow_the_clock(audit):
    times = (NOW, NOW + timedelta(hours=1))
    first, later = (groups_of(audit({TEMP: record("s-2")}, now=t), "publish-stray") for t in times)
    assert first[0].id == later[0].id


def test_a_session_is_published_once(audit):
    fuller = f"{SESSIONS}/.tmp.Zz"
    result = audit({TEMP: record("s-2"), fuller: record("s-2", "Split the parser.\nAnd more.")})
    (group,) = groups_of(result, "publish-stray")
    assert fuller in group.paths


def test_publishes_where_the_manifest_says_whatever_the_id(audit):
    manifest = "schema: ai-repository/v1\nsections:\n  sessions: repo/episodes\n"
    files = {".ai/manifest.yaml": manifest, ".ai/repo/episodes/.tmp.a": record("../../x y")}
    (path,) = set(repaired(audit(files), "publish-stray")) - {".ai/manifest.yaml", LEDGER}
    assert path.startswith(".ai/repo/episodes/20260915T120000Z--..-..-x-y--DETACHED--NONE--")


@pytest.mark.parametrize(
    ("path", "text", "reason"),
    [
        (RECORD, None, "not a temp file"),
        (TEMP, None, "only copy"),
        (f"{SESSIONS}/.tmp.notes", None, "foreign"),
        (f"{SESSIONS}/.tmp.notes", "other\n", "foreign"),
        (RECORD, record("s-9"), "keep its session_id"),
        (LEDGER, '{"n":2}\n', "only grows"),
    ],
)
def test_a_person_is_held_to_the_promises_too(audit, path, text, reason):
    files = {TEMP: record("s-2"), f"{SESSIONS}/.tmp.notes": "mine\n", LEDGER: '{"n":1}\n{"n":2}\n'}
    with pytest.raises(Refused, match=reason):
        by_hand(audit(files), path, text)


def test_a_person_may_reword_a_record(audit):
    assert by_hand(audit({}), RECORD, record(body="Reworded.")).paths == [RECORD]
