import pytest

from memclean.workflow import workflow as workflow
from tests.command import ROTTEN, SOUND, memclean
from tests.stores import note, write_tree

FORMS = ("text", "json", "markdown", "sarif", "github")
STEERING = "\x1b[2J\u202e\x9b"


@pytest.fixture
def store(tmp_path):
    write_tree(tmp_path, {".git/HEAD": "ref: refs/heads/main\n"})
    return write_tree(tmp_path / "agent notes", ROTTEN)


def audit(store, form, *options):
    return memclean("audit", store, "--format", form, *options)


def test_sarif_points_from_the_repositorys_root_and_leaves_out_what_is_kept(store):
    memclean("keep", store, "--rule", "orphan", "--reason", "A draft.")
    (run,) = audit(store, "sarif").json["runs"]
    (dangling,) = run["results"]
    assert (dangling["ruleId"], dangling["level"]) == ("dangling-link", "error")
    assert dangling["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "agent%20notes/MEMORY.md"},
        "region": {"startLine": 2},
    }
    assert run["automationDetails"] == {"id": "memclean/agent notes/"}
    assert {"dangling-link", "orphan"} <= {rule["id"] for rule in run["tool"]["driver"]["rules"]}


def test_github_annotations(store):
    write_tree(store, {"a,b:100%.md": note("odd", "Has an odd name.")})
    places = [line.split("::")[1] for line in audit(store, "github").out.splitlines()]
    assert places[:3] == [
        "error file=agent notes/MEMORY.md,line=2,title=memclean dangling-link",
        "warning title=memclean",
        "warning file=agent notes/a%2Cb%3A100%25.md,title=memclean orphan",
    ]


def test_an_alert_keeps_its_identity_when_lines_move(store):
    def identities():
        results = audit(store, "sarif").json["runs"][0]["results"]
        return [result["partialFingerprints"]["primaryLocationLineHash"] for result in results]

    before = identities()
    write_tree(store, {"MEMORY.md": "# Memory\n\n" + ROTTEN["MEMORY.md"]})
    assert identities() == before
    assert len(set(before)) == 2


def test_annotations_past_githubs_cap_are_summed_up(store):
    write_tree(store, {f"n{n}.md": note(f"n{n}", f"Fact{n}.") for n in range(14)})
    warnings = [line for line in audit(store, "github").out.splitlines() if "::warning" in line]
    assert len(warnings) == 10
    assert "Unavailable" in warnings[0]
    assert warnings[-1].startswith("::warning title=memclean::7 more: 7 orphan.")


def test_a_sound_store_is_annotated_only_with_missing_evidence(tmp_path):
    ran = audit(write_tree(tmp_path / "memory", SOUND), "github")
    [line] = ran.out.splitlines()
    assert (ran.status, ran.err) == (0, "")
    assert line.startswith("::warning title=memclean::Unavailable (project)")


def test_markdown(store):
    text = audit(store, "markdown").out
    for part in ("- Outcome: **non-converged**", "## Critical (1)", "- **MEMORY.md:2**: "):
        assert part in text


@pytest.mark.parametrize("form", FORMS)
def test_a_run_that_cannot_start_says_why_in_every_format(tmp_path, form):
    ran = audit(tmp_path / "none", form)
    assert ran.status == 3
    assert "does not exist" in ran.err
    assert form == "text" or "does not exist" in ran.out
    assert form != "sarif" or not ran.json["runs"][0]["invocations"][0]["executionSuccessful"]


def test_a_crash_is_a_blocked_report_too(store, monkeypatch):
    monkeypatch.setattr(workflow, "run_audit", None)
    assert "TypeError at workflow.py" in audit(store, "json").json["diagnostic"]


@pytest.fixture
def hostile(store):
    name = f"[bold]<b>{STEERING}\n::error::x\udcff.md"
    index = ROTTEN["MEMORY.md"] + f"- [[red]{STEERING}```](lost.md)\n"
    return write_tree(store, {"MEMORY.md": index, name: note("odd", f"Due yesterday {STEERING}")})


@pytest.mark.parametrize("form", FORMS)
def test_text_stays_text_in_an_audit(hostile, form):
    ran = audit(hostile, form, "--diffs")
    assert (ran.status, "bold" in ran.out) == (1, True)
    assert not {*"\x1b\u202e\x9b\udcff"} & {*ran.out}
    assert "\n::error::x" not in ran.out
    assert form != "markdown" or r"\[bold\]\<b\>" in ran.out


def test_text_stays_text_in_a_review_and_its_history(hostile, tmp_path):
    export = tmp_path / "review.md"
    fixed = memclean("fix", hostile, "--export", export, answers="y\nn\nn\ny\n").out
    for text in (fixed, export.read_text(), memclean("history", hostile).out):
        assert "[red]␛[2J<U+202E><U+009B>" in text
        assert not {*"\x1b\u202e\x9b\udcff"} & {*text}
    assert "\n````diff\n" in export.read_text()


def test_text_says_why_a_batch_cannot_be_made(tmp_path):
    files = {"MEMORY.md": "# Mémoire\n".encode("cp1252"), "a.md": note("日本語")}
    printed = audit(write_tree(tmp_path / "memory", files), "text").out
    assert "Add a.md to the index: MEMORY.md: its encoding is not known, so only ASCII" in printed
