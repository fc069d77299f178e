import random

import pytest

from memclean.rules.duplicates.clusters import repeated_across
from tests.stores import audit_of, found, indexed, note, snapshot_of

RULE = "near-duplicate"
CHECKLIST = [
    "Tag the commit on the release branch.",
    "Wait for the image build to finish.",
    "Approve the rollout in the dashboard.",
    "Watch error rates during the canary.",
    "Announce the release in the team channel.",
    "Close the milestone and open the next.",
    "Update the status page afterwards.",
]
STEPS = "\n".join(CHECKLIST)


def duplicates(*bodies, **inputs):
    files = {f"{name}.md": note(name, body) for name, body in zip("abcdefgh", bodies, strict=False)}
    return found(RULE, indexed(files), **inputs)


def many_notes(count):
    rng = random.Random(7)
    words = ["".join(rng.choices("bcdfghklmnprt", k=5)) for _ in range(3_000)]
    return {f"n{at}.md": note(f"n{at}", " ".join(rng.sample(words, 60))) for at in range(count)}


@pytest.mark.parametrize(
    "bodies",
    [
        ("Sessions are cached in Redis.", "Invoices are rounded to whole cents."),
        ("Always squash merge.", "Never squash merge."),
        (
            f"{STEPS}\nKeep the canary up for 10 minutes.",
            f"{STEPS}\nKeep the canary up for 1 hour.",
        ),
        (
            "The staging database is backed up nightly.",
            "The production database is backed up nightly.",
        ),
        ("", ""),
        (
            f"Enabled the plugins in the shared settings file.\n{STEPS}",
            f"Commented out the plugins in the shared settings file.\n{STEPS}",
        ),
        (f"{STEPS}\nHost: alder", f"{STEPS}\nHost: birch"),
        (f"{STEPS}\nThen restart the workers.", f"{STEPS}\nThen never restart the workers."),
        (f"{STEPS}\nLint before the tests.", f"{STEPS}\nLint after the tests."),
        ("Ask when the queue size is > 500 jobs.", "Ask when the queue size is < 500 jobs."),
        ("Zawsze kasuj gałąź po scaleniu zmian.", "Nigdy kasuj gałąź po scaleniu zmian."),
        (
            "Należy kasować gałąź po scaleniu zmian.",
            "Należy rzadko kasować gałąź po scaleniu zmian.",
        ),
    ],
)
def test_leaves_other_facts_and_opposites_alone(bodies):
    assert not duplicates(*bodies)


def test_leaves_a_shared_template_alone():
    assert not duplicates(
        f"{STEPS}\nBilling needs its ledger reconciled with finance.",
        f"{STEPS}\nSearch must rebuild every shard overnight.",
        f"{STEPS}\nThumbnails are resized lazily by workers.",
    )


def test_leaves_the_entries_of_a_dated_series_alone():
    assert not duplicates(*(f"Run of 2026-03-0{day}\n{STEPS}" for day in (1, 2, 3)))


def test_leaves_daily_logs_alone():
    assert not found(RULE, indexed({"2026-03-01.md": STEPS, "2026-03-02.md": STEPS}))


def test_finds_shared_lines_in_any_order_and_gives_their_share():
    [finding] = duplicates(STEPS, "\n".join([*reversed(CHECKLIST), "Thank the reviewers."]))
    assert (finding.path, finding.related) == ("a.md", ("b.md",))
    assert "88%" in finding.message
    assert (6, 12) in finding.passages


def test_finds_a_copy_edited_in_every_line():
    assert duplicates(STEPS, STEPS.replace(".", "!"))


@pytest.mark.parametrize(
    "bodies",
    [
        (
            "Bugs in the data pipeline are tracked in the Linear project INGEST.",
            "Look in Linear, under INGEST, for any pipeline bug.",
        ),
        ("每次提交代码之前都要运行完整的单元测试。", "提交代码前请先把单元测试完整运行一遍。"),
        ("コードのコメントは必ず英語で書くこと。", "コード内のコメントは英語で書く。"),
        (
            "마이그레이션 전에 데이터베이스를 백업한다.",
            "데이터베이스 백업 후에 마이그레이션을 한다.",
        ),
    ],
)
def test_the_same_thing_in_other_words_is_only_a_lead(bodies):
    assert not duplicates(*bodies)
    assert found("overlap", indexed({"a.md": note("a", bodies[0]), "b.md": note("b", bodies[1])}))


def test_puts_the_note_that_contains_the_other_first():
    [finding] = duplicates("Watch error rates during the canary.", STEPS)
    assert (finding.path, finding.related) == ("b.md", ("a.md",))
    assert (9, 6) in finding.passages


def test_line_ends_and_a_byte_order_mark_do_not_matter():
    files = {"a.md": note("a", STEPS), "b.md": "\ufeff" + note("b", STEPS).replace("\n", "\r\n")}
    assert "100%" in found(RULE, indexed(files))[0].message


def test_many_copies_are_one_finding():
    edited = [STEPS.replace(word, word.upper()) for word in ("image", "canary", "milestone")]
    [finding] = duplicates(STEPS, STEPS, *edited)
    assert len(finding.related) == 4


def test_finds_a_pair_among_many_notes():
    files = many_notes(200)
    files["n42.md"] += f"\n{CHECKLIST[0]}\n"
    files["copy.md"] = note("copy", CHECKLIST[0])
    [finding] = found(RULE, indexed(files))
    assert {finding.path, *finding.related} == {"copy.md", "n42.md"}


def test_long_notes_do_not_crowd_out_a_brief_pair():
    files = many_notes(40)
    for path in list(files)[:12]:
        files[path] += (
            f"Invoices of {path}.\nRounded in {path}.\nSee {path}.\nWhole cents, {path}.\n"
        )
    files["x.md"] = note("x", "Invoices are rounded to whole cents.")
    files["y.md"] = note("y", "Round each invoice to a whole cent.")
    assert any({"x.md", "y.md"} <= {f.path, *f.related} for f in found("overlap", indexed(files)))


def test_a_later_audit_equals_a_cold_one():
    files = many_notes(40) | {f"{n}.md": note(n, f"{STEPS}\n{n * 3}") for n in ("x", "y")}
    audit = audit_of(files)
    for change in ({"z.md": note("z", STEPS)}, {"x.md": files["n1.md"]}, {"y.md": note("y")}):
        files |= change
        revised = audit.store.revised(snapshot=snapshot_of(files))
        warm = list(audit.rule(RULE).check(revised))
        assert warm
        assert warm == found(RULE, files)


def test_a_note_repeated_across_stores_is_one_cluster():
    def store(*bodies):
        return audit_of({f"n{at}.md": note("n", body) for at, body in enumerate(bodies)}).store

    local = "Invoices are rounded to whole cents."
    stores = {
        "one": store(STEPS, local, local),
        "two": store(STEPS),
        "three": store(f"{STEPS}\nGo."),
    }
    assert repeated_across(stores) == [(("one", "n0.md"), ("three", "n0.md"), ("two", "n0.md"))]


def test_notes_that_differ_only_in_a_secret_are_no_copies():
    tokens = ("ghp_" + "a1B2c3D4e5F6" * 3, "ghp_" + "f6E5d4C3b2A9" * 3)
    assert not duplicates(*(f"Sign in to the registry with {token}" for token in tokens))


def test_finds_a_copy_that_was_wrapped_anew():
    assert duplicates(STEPS, " ".join(CHECKLIST) + " Thank the reviewers.")


@pytest.mark.parametrize(("lines", "is_compared"), [(100, True), (12_000, False)])
def test_a_file_too_long_to_be_a_note_is_not_compared(lines, is_compared):
    body = "\n".join(f"Step {number} of the import ran." for number in range(lines))
    files = indexed({"a.md": note("a", body), "b.md": note("b", body)})
    assert bool(found("near-duplicate", files)) is is_compared
