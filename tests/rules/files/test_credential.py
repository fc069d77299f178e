import pytest

from memclean.model.finding import Severity
from memclean.model.settings import Settings
from tests.fakes import fake_password, fake_token, jumble
from tests.stores import audit_of, found, indexed, note


def test_talk_of_secrets_is_left_alone():
    body = "The password is in the vault. Send `Authorization: Bearer $TOKEN`."
    assert found("credential", indexed({"a.md": note("a", body)})) == []


@pytest.mark.parametrize("path", ["MEMORY.md", "a.md", "archive/a.md", "dump/.env"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_secret_is_found_in_any_file_and_never_shown(path, encoding):
    files = {path: f"# Staging\n\n- password: {fake_password()}\n".encode(encoding)}
    audit = audit_of(files, settings=Settings(ignore=("*",)))
    [finding] = audit.findings
    assert (finding.rule, finding.severity) == ("credential", Severity.CRITICAL)
    assert (finding.path, finding.line) == (path, 3)
    assert finding.message == "Suspected password: rotate it."
    assert fake_password() not in repr(finding)
    assert audit.offers_for(finding) == []


def test_a_file_is_one_finding_that_points_at_every_secret():
    text = f"{fake_token()}\npassword: {fake_password()}\nagain {fake_password()}\n"
    [finding] = found("credential", {"a.md": text})
    assert finding.message == "2 suspected secrets (GitHub token and password): rotate them."
    assert [clue.line for clue in finding.evidence] == [1, 2, 3]


def test_the_id_tells_nothing_of_the_secret_and_changes_with_a_further_one():
    def id_of(text):
        return found("credential", {"a.md": text})[0].id

    first, second = (f"api_key: {jumble(32, seed=seed)}\n" for seed in (1, 2))
    assert id_of(first) == id_of("A new line.\n" + second)
    assert id_of(first) != id_of(first + second)


def test_a_doubtful_value_is_a_lead_that_gives_no_verdict():
    [finding] = found("credential", {"a.md": "POSTGRES_PASSWORD=postgres123\n"})
    assert (finding.severity, finding.is_lead) == (Severity.INFO, True)
    assert finding.message == "1 value masked in case of a secret (password)."
    assert "postgres123" not in repr(finding)


def test_a_critical_counts_and_points_at_what_is_proved():
    [finding] = found("credential", {"a.md": f"password: postgres123\n{fake_token()}\n"})
    assert (finding.message, finding.line) == ("Suspected GitHub token: rotate it.", 2)


def test_a_token_in_a_files_name_is_reported():
    [finding] = found("credential", {f"note_{fake_token()}.md": "Nothing here.\n"})
    assert finding.severity is Severity.CRITICAL
    assert finding.message == "In the file's name: Suspected GitHub token: rotate it."


@pytest.mark.parametrize("name", ["Argon2idHasher", "Pbkdf2Sha256Hasher", "argon2idV19Encoder"])
def test_an_identifier_under_a_label_is_no_proof(name):
    assert all(finding.is_lead for finding in found("credential", {"a.md": f"password: {name}\n"}))
