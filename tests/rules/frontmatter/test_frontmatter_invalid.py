import pytest

from tests.fakes import fake_password, fake_token
from tests.stores import audit_of, found, groups_of, indexed, note, repaired


def test_valid_yaml_and_real_comments_are_left_alone():
    text = note("a", description='"Fix: PR #1"', type="user # who", tags="[a, b]")
    assert found("frontmatter-invalid", indexed({"a.md": text})) == []


def test_a_value_cut_at_a_hash_is_quoted_whole():
    files = indexed({"a.md": note("a", description="fix for #123")})
    [finding] = found("frontmatter-invalid", files)
    assert finding.line == 3
    assert "drops everything" in finding.message
    after = repaired(audit_of(files), "fix-frontmatter")["a.md"]
    assert after.decode() == note("a", description='"fix for #123"')


@pytest.mark.parametrize("line", ["a: !@", "a: *@", "@: a: b", "a: [@", "a: @: b"])
def test_no_message_quotes_a_secret(line):
    text = f"---\n{line.replace('@', fake_token())}\n---\n"
    [finding] = found("frontmatter-invalid", indexed({"a.md": text}))
    assert fake_token()[8:20] not in repr(finding)


def test_quoting_keeps_a_secret_as_it_is():
    description = f"Staging password: {fake_password()}"
    audit = audit_of(indexed({"a.md": note("a", description=description)}))
    assert f'"{description}"' in repaired(audit, "fix-frontmatter")["a.md"].decode()


def test_an_alias_bomb_is_refused_by_its_limit():
    levels = {f"l{n}": f"&l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, 12)}
    files = indexed({"a.md": note("a", l0="&l0 x", **levels)})
    [finding] = found("frontmatter-invalid", files)
    assert finding.message == "The frontmatter is over the limit of 20 aliases."
    assert groups_of(audit_of(files), "fix-frontmatter") == []


@pytest.mark.parametrize("encoding", ["iso2022_jp", "shift_jis", "euc_jp"])
def test_bytes_that_may_be_misread_are_no_fault_of_the_yaml(encoding):
    text = note("a", "本文です", description="日本語の説明です")
    assert found("frontmatter-invalid", indexed({"a.md": text.encode(encoding)})) == []
