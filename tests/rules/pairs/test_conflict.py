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
        ("Force pushing is allowed.", "Force pushing is forbidden."),
        (
            "The gateway timeout is 30 seconds.",
            "The gateway timeout is now 2 minutes, not 30 seconds.",
        ),
        ("The project runs on Node 18.", "The project runs on Node 22."),
        ("Jobs are processed with Sidekiq.", "Jobs are processed with GoodJob."),
        ("The search migration is blocked.", "The search migration is complete."),
        ("The launch is scheduled for 2026-10-05.", "The launch is scheduled for 16 Nov 2026."),
        ("The service is deployed in us-east-1.", "The service is deployed in eu-west-2."),
        ("Run the linter before the tests.", "Run the linter after the tests."),
        ("可以直接推送到主分支。", "不要直接推送到主分支。"),
        ("코드 주석은 한국어로 작성한다.", "코드 주석을 한국어로 작성하지 않는다."),
    ],
)
def test_finds_a_disagreement_and_never_offers_a_merge(bodies):
    audit = audit_of(pair(*bodies))
    [finding] = [finding for finding in audit.findings if finding.rule == "conflict"]
    assert tuple(clue.text for clue in finding.evidence[:2]) == bodies
    assert (6, 6) in finding.passages
    assert [offer.mechanism for offer in audit.offers_for(finding)] == ["archive", "archive"]
    assert "merge" not in {offer.mechanism for offer in audit.offers}


def test_finds_the_one_of_many_copies_that_was_turned_round():
    steps = "".join(f"Check rack {part}.\n" for part in range(20))
    rules = {"a": "Always", "b": "Always", "c": "Never"}
    files = {
        f"{name}.md": note(name, f"{steps}Ask for {name}.\n{word} restart the workers at night.")
        for name, word in rules.items()
    }
    assert {finding.related for finding in found("conflict", indexed(files))} == {("c.md",)}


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
    assert "may disagree" in found("overlap", files)[0].message
