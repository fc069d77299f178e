import pytest

from tests.stores import audit_of, found, indexed, note


def pair(left, right):
    return indexed({"a.md": note("a", left), "b.md": note("b", right)})


@pytest.mark.parametrize(
    "bodies",
    [
        ("Never push directly to main.", "Push to your feature branch after every task."),
        ("Always mock the network in unit tests.", "Never mock the network in integration tests."),
        (
            "The staging database listens on port 5433.",
            "The production database listens on port 5432.",
        ),
        ("Never commit without running the tests.", "Always run the tests before you commit."),
        ("Never mock the gateway.", "Mocking the gateway hides bugs."),
        ("Use pnpm, not npm.", "Never use npm; use pnpm."),
        (
            "統合テストではモックを使わず、必ず本物のデータベースを使うこと。",
            "統合テストは必ず本物のデータベースに対して行い、モックは使わない。",
        ),
        ("The gateway timeout is 60 seconds.", "The gateway timeout is 1 minute."),
        ("The service runs on Python 3.12.", "The service runs on Python 3.12.4."),
        ("Phase 1 of the importer is complete.", "Phase 2 of the importer is in progress."),
        ("Never edit a merged migration.", "We edited a merged migration."),
        ('The gap line prints "not in the base chain".', "The gap line is in the base chain."),
        ("Status: done\nInvoices round to cents.", "Status: pending\nSearch needs new shards."),
        ("All 120 tests pass.", "All 134 tests pass."),
        ("Sprint 3 is complete.", "Sprint 4 is complete."),
        ("The parser was 310 lines long.", "The parser was 280 lines long."),
        ("Never use npm.", "Never use yarn."),
        ("Use pnpm, not npm.", "Use npm, not yarn."),
        ("Do not restart workers.", "Never do these without asking:\n\n- Restart workers."),
        ("Never restart workers.", "## Forbidden\n\n- Restart workers."),
        ("Log of the export.\nThe port is 3000.", "Log of the import.\nThe port is 4000."),
    ],
)
def test_leaves_agreement_and_other_subjects_alone(bodies):
    assert not found("conflict", pair(*bodies))


@pytest.mark.parametrize(
    "bodies",
    [
        ("Always squash merge.", "Never squash merge."),
        ("Always revert changes you didn't make.", "Never revert changes you didn't make."),
        ("Use npm.", "Use pnpm."),
        ("Use pnpm.", "Do not use pnpm."),
        ("The gateway timeout is 30 seconds.", "The gateway timeout is 90 seconds."),
        ("Indent with tabs.", "Indent with spaces."),
        ("The cache is shared.", "The cache isn't shared."),
        ("Immer auf main pushen.", "Nie auf main pushen."),
        ("The project runs on Node 18.", "The project runs on Node 22."),
        ("可以直接推送到主分支。", "不要直接推送到主分支。"),
    ],
)
def test_finds_a_disagreement_and_never_offers_a_merge(bodies):
    audit = audit_of(pair(*bodies))
    [finding] = [finding for finding in audit.findings if finding.rule == "conflict"]
    assert tuple(clue.text for clue in finding.evidence[:2]) == bodies
    assert (6, 6) in finding.passages
    assert [offer.mechanism for offer in audit.offers_for(finding)] == ["archive", "archive"]
    assert "merge" not in {offer.mechanism for offer in audit.offers}


def logs(names, body):
    return indexed(
        {f"{n}.md": note(n, body.format(3000 + at), "project") for at, n in enumerate(names)}
    )


@pytest.mark.parametrize(
    "names", [("step1", "step2"), ("billing-log", "search-log"), ("a", "b", "c")]
)
def test_the_values_in_a_series_of_logs_are_no_conflict(names):
    assert not found("conflict", logs(names, "The test server is on port {}."))


def test_two_project_notes_on_one_subject_may_conflict():
    assert found("conflict", logs(("server", "server-port"), "The test server is on port {}."))


def test_preselects_no_removal():
    files = {
        "a.md": note("a", "Always squash merge.", modified="2026-04-09"),
        "b.md": note("b", "Never squash merge.", modified="2026-01-05"),
    }
    audit = audit_of(indexed(files))
    [finding] = [finding for finding in audit.findings if finding.rule == "conflict"]
    assert audit.preselected([finding], audit.offers_for(finding)) is None


def test_says_which_note_is_newer():
    files = {
        "a.md": note("a", "Always squash merge.", modified="2026-01-05"),
        "b.md": note("b", "Never squash merge.", modified="2026-04-09"),
    }
    [finding] = found("conflict", indexed(files))
    assert [clue.when for clue in finding.evidence[:2]] == ["2026-01-05", "2026-04-09"]
    assert finding.evidence[2].text.startswith("b.md is newer")


def test_does_not_guess_which_is_newer():
    [finding] = found("conflict", pair("Always squash merge.", "Never squash merge."))
    assert "do not tell" in finding.evidence[2].text


def test_subjects_of_two_words_are_told_apart():
    files = {
        "web.md": note("web", "The web app's server is on port 3000.", description="Web app"),
        "docs.md": note("docs", "The docs site's server is on port 4000.", description="Docs site"),
    }
    assert not found("conflict", indexed(files))


@pytest.mark.parametrize(
    "bodies",
    [
        ("调用支付接口失败时最多重试三次。", "调用支付接口失败时最多重试五次。"),
        ("アクセスログは三十日間保存する。", "アクセスログは九十日間保存する。"),
        ("A pull request needs one approval.", "A pull request needs two approvals."),
    ],
)
def test_reads_numbers_in_words(bodies):
    assert found("conflict", pair(*bodies))


def test_one_point_with_two_unknown_values_is_no_duplicate():
    files = pair(*(f"Invoices are rendered with {tool}." for tool in ("weasyprint", "reportlab")))
    assert not found("near-duplicate", files)
    assert found("overlap", files)


@pytest.mark.parametrize("kind", ["feedback", "project"])
@pytest.mark.parametrize(
    ("body", "descriptions"),
    [
        ("# {}\n\n{}", ("Timeout", "Timeout")),
        ("{1} This holds for {0}.", ("Timeout", "Timeout")),
        ("{1}\n\n**How to apply:** Only in {0}.", ("Timeout", "Timeout")),
        ("{1}", ("Billing service", "Search service")),
        ("{1}", ("The timeout in staging", "What we set for production")),
    ],
)
def test_notes_that_name_two_scopes_do_not_conflict(kind, body, descriptions):
    points = "The timeout is 30 seconds.", "The timeout is 90 seconds."
    sides = zip("ab", ("staging", "production"), points, descriptions, strict=True)
    files = {f"{n}.md": note(n, body.format(s, point), kind, d) for n, s, point, d in sides}
    assert not found("conflict", indexed(files))


def test_rules_with_their_own_reasons_and_descriptions_still_conflict():
    why = "\n\n**Why:** {}\n\n**How to apply:** {}"
    tabs = "Indent with tabs." + why.format("Screen readers.", "In every file.")
    spaces = "Indent with spaces." + why.format("Diffs line up.", "Set the formatter.")
    files = {
        "a.md": note("a", tabs, "feedback", "User prefers tabs"),
        "b.md": note("b", spaces, "feedback", "Indentation style: spaces"),
    }
    assert found("conflict", indexed(files))


def named(names, kind, in_field):
    bodies = ("Always sign the build before uploading.", "Never sign the build before uploading.")
    return indexed(
        {
            f"{letter if in_field else name}.md": note(
                name if in_field else letter, body, kind, "On signing"
            )
            for letter, name, body in zip("ab", names, bodies, strict=True)
        }
    )


@pytest.mark.parametrize("in_field", [False, True])
@pytest.mark.parametrize("kind", ["feedback", "project"])
@pytest.mark.parametrize(
    "names",
    [
        ("ios", "android"),
        ("staging_signing", "uploads_in_production"),
        ("feedback_billing_release", "feedback_search_release"),
        ("ferry/signing", "harbour/signing"),
    ],
)
def test_notes_that_are_named_for_two_cases_do_not_conflict(names, kind, in_field):
    assert not found("conflict", named(names, kind, in_field))


@pytest.mark.parametrize("in_field", [False, True])
@pytest.mark.parametrize(
    "names",
    [
        ("release_old", "release_new"),
        ("release_style", "release_policy"),
        ("always_sign", "never_sign"),
        ("feedback_releases", "feedback_shipping"),
        ("ios_signing", "ios_uploads"),
        ("ios_signing", "signing"),
    ],
)
def test_two_names_for_one_subject_still_conflict(names, in_field):
    assert found("conflict", named(names, "feedback", in_field))
