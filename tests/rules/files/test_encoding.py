import base64
import random

import pytest

from memclean.audit.groups import build_group, offered_groups
from memclean.model.errors import Refused
from memclean.store.draft import Draft
from memclean.text.diff import unified
from memclean.text.encoding import decode, for_digest
from memclean.text.splice import Splice
from tests.fakes import fake_password, fake_token
from tests.stores import audit_of, found, groups_of, indexed, note, repaired

TEXT = note("a", "Café “déjà vu” — größer, año, ação, 5 €, 20 °C, it’s à la carte.")
TEXT = TEXT.replace("\n", "\r\n", 3)
LEGACY = {
    "cp1252": "Le café ouvre à neuf heures.",
    "cp1250": "Ask Jan Kučera.",
    "cp1251": "Всегда запускай тесты",
    "shift_jis": "表のテストを先に実行する",
    "gbk": "提交之前先运行测试",
    "euc_kr": "테스트 먼저",
}
NOISE = random.Random(1).randbytes(240)
BASE64 = base64.encodebytes(NOISE).decode()


def re_encoded(files, answer):
    audit = audit_of(files)
    [offer] = [offer for offer in audit.offers if offer.mechanism == "re-encode"]
    return build_group(audit, offer, answer=answer)


def everything_said(audit):
    findings = [f"{f.message} {[clue.text for clue in f.evidence]}" for f in audit.findings]
    groups = [group for _, group in offered_groups(audit)]
    diffs = [unified(change) for group in groups for change in group.changes]
    return "\n".join([*findings, *(group.title for group in groups), *diffs])


def test_utf8_in_any_form_archives_and_attachments_are_left_alone():
    files = {
        "a.md": TEXT.encode("utf-8-sig"),
        "archive/b.md": TEXT.encode("cp1252"),
        "c.png": b"\x89PNG\xff",
        "d.md": "→★☃§¶" * 20,
        "e.md": note("e", "One stray NUL.\0"),
    }
    assert found("encoding", files) == []


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_settles_the_encoding(encoding):
    audit = audit_of(indexed({"a.md": f"\ufeff{TEXT}".encode(encoding)}))
    assert f"Saved as {encoding}, not UTF-8." in [finding.message for finding in audit.findings]
    assert repaired(audit, "re-encode")["a.md"] == TEXT.encode()


@pytest.mark.parametrize("encoding", [*LEGACY, "utf-16-be"])
def test_a_guess_is_called_one_and_the_person_names_the_encoding(encoding):
    text = note("a", LEGACY.get(encoding, "Plain.")).replace("\n", "\r\n", 2)
    files = indexed({"a.md": text.encode(encoding)})
    audit = audit_of(files)
    [finding] = found("encoding", files)
    assert "guess" in finding.message
    assert audit.preselected([finding], audit.offers_for(finding)) is None
    assert groups_of(audit, "re-encode") == []
    group = re_encoded(files, encoding)
    assert group.changes[0].after == text.encode()
    assert "stay the same" not in " ".join(group.remarks)


def test_the_preview_shows_the_text_as_the_answer_reads_it():
    files = {"a.md": note("a", LEGACY["cp1250"]).encode("cp1250")}
    assert "+Ask Jan Kučera." in unified(re_encoded(files, "cp1250").changes[0])
    assert "+Ask Jan Kuèera." in unified(re_encoded(files, "Windows-1252").changes[0])


@pytest.mark.parametrize(
    ("answer", "reason"),
    [("klingon", "not an encoding"), ("base64", "not an encoding"), ("utf-8", "not valid utf-8")],
)
def test_an_answer_that_does_not_fit_is_refused(answer, reason):
    with pytest.raises(Refused, match=reason):
        re_encoded({"a.md": TEXT.encode("cp1252")}, answer)


def test_a_stray_byte_in_utf8_is_pointed_at_and_converted_alone():
    files = indexed({"a.md": TEXT.encode() + b"caf\xe9\n"})
    assert [finding.line for finding in found("encoding", files)] == [7]
    assert re_encoded(files, "cp1252").changes[0].after == (TEXT + "café\n").encode()


@pytest.mark.parametrize("encoding", LEGACY)
def test_text_that_may_be_misread_is_neither_quoted_nor_written(encoding):
    words = LEGACY[encoding]
    text = note(words, f"{words} We merged it yesterday.", "project", description=words)
    files = {"MEMORY.md": "- [B](b.md) - a hook\n", "b.md": note("b")}
    audit = audit_of(files | {"a.md": text.encode(encoding), "c.md": words.encode(encoding)})
    assert everything_said(audit).replace("\ufffd", "").replace("—", "").isascii()
    [group] = groups_of(audit, "add-to-index")
    assert group.changes[0].after.replace("—".encode(), b"").isascii()
    assert groups_of(audit, "fix-frontmatter") == []


@pytest.mark.parametrize("form", ["source", "text"])
def test_no_repair_can_copy_such_text_to_another_file(form):
    store = audit_of({"a.md": "Ask Jan Kučera.\n".encode("cp1250"), "b.md": "B.\n"}).store
    text = getattr(store.documents["a.md"], form)
    with pytest.raises(Refused, match="not UTF-8"):
        Draft(store).write("b.md", text)
    with pytest.raises(Refused, match="not UTF-8"):
        Draft(store).create("c.md", text.encode())


def test_an_edit_keeps_every_other_byte_and_adds_only_ascii():
    data = "- да\r\n- но\r\n- old: ни\r\n".encode("cp1251")
    draft = Draft(audit_of({"a.md": data}).store)
    draft.splice("a.md", [Splice(0, 5), Splice(12, 15, "new")])
    assert draft.changes[0].after == "- но\r\n- new: ни\r\n".encode("cp1251")
    with pytest.raises(Refused, match="re-encode"):
        draft.splice("a.md", [Splice(0, 0, "é")])


@pytest.mark.parametrize(
    ("encoding", "form"),
    [
        ("shift_jis", "パスワード：{}"),
        ("shift_jis", "検証用のデータベースに接続する。\npassword：{}"),
        ("gbk", "密码: {}"),
        ("cp1251", "## Пароль\n\n{}"),
    ],
)
def test_a_secret_whose_label_cannot_be_read_is_not_printed(encoding, form):
    text = note("a", form.format(fake_password()) + "\nWe merged it yesterday.", "project")
    said = everything_said(audit_of({"MEMORY.md": "", "a.md": text.encode(encoding)}))
    assert "archive" in said
    assert fake_password() not in said


def test_an_index_of_unknown_encoding_still_lists_its_notes():
    index = "# Mémoire\n\n- [Café](a.md) — thé\n- [[b]] — déjà\n- `c.md`: où\n".encode("cp1252")
    facts = {"a": "She likes tea.", "b": "He works nights.", "c": "They deploy on Mondays."}
    files = {"MEMORY.md": index} | {f"{n}.md": note(n, fact) for n, fact in facts.items()}
    assert [finding.rule for finding in audit_of(files).findings] == ["encoding"]


def test_a_stored_decision_on_a_cp1252_file_has_the_same_basis():
    assert for_digest(decode("5 € à la carte\n".encode("cp1252")).text) == "5 € à la carte\n"


@pytest.mark.parametrize(
    "data",
    [
        BASE64,
        base64.urlsafe_b64encode(NOISE).decode(),
        NOISE.hex(),
        f"enc:v1:{base64.b64encode(NOISE[:40]).decode()}\n",
        f"$ANSIBLE_VAULT;1.1;AES256\n{NOISE.hex()}\n",
        f"-----BEGIN AGE ENCRYPTED FILE-----\n{BASE64}-----END AGE ENCRYPTED FILE-----\n",
        f'{{\n  "v": 1,\n  "data": "{base64.b64encode(NOISE).decode()}"\n}}\n',
        b"\0GITCRYPT\0" + NOISE,
    ],
    ids=["base64", "url-safe", "hex", "prefixed", "vault", "armoured", "json", "binary"],
)
def test_ciphertext_is_unreadable_and_never_edited(data):
    audit = audit_of(indexed({"user_a.md": data}))
    [finding] = [finding for finding in audit.findings if finding.path == "user_a.md"]
    assert (finding.rule, finding.message[:10]) == ("encoding", "Unreadable")
    assert audit.offers_for(finding) == []
    with pytest.raises(Refused):
        Draft(audit.store).write("user_a.md", "---\n---\n")


@pytest.mark.parametrize(
    "text",
    [
        f"The logo, inline:\n\n{BASE64}",
        "src/components/Billing/InvoiceTable\nsrc/components/Billing/Totals\n",
        "https://example.org/d/1aB2cD3eF4gH5iJ6kL7mN8oP9qR0sT1uV2wX3yZ4aB5c\n",
        "提交之前先运行测试\n",
        fake_token(),
    ],
    ids=["with words", "paths", "address", "unspaced", "token"],
)
def test_a_note_that_only_looks_dense_is_text(text):
    assert found("encoding", {"a.md": text}) == []


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("iso2022_jp", "本物のデータベースを使う"), ("iso2022_kr", "항상 테스트를 실행한다")],
)
def test_a_file_in_iso_2022_is_no_ascii(encoding, words):
    audit = audit_of(
        {"MEMORY.md": "", "a.md": note("a", words, description=words).encode(encoding)}
    )
    [finding] = [finding for finding in audit.findings if finding.rule == "encoding"]
    assert "may be iso2022" in finding.message
    [offer] = audit.offers_for(finding)
    assert words in build_group(audit, offer, answer=encoding).changes[0].after.decode()
    assert repaired(audit, "add-to-index")["MEMORY.md"].strip().endswith(b"(a.md)")
