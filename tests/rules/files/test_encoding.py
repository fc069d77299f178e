import pytest

from tests.stores import audit_of, found, groups_of, indexed, note, repaired

TEXT = note("a", "Café “déjà vu” — größer, año, ação, 5 €, 20 °C, it’s à la carte.")
TEXT = TEXT.replace("\n", "\r\n", 3)


def test_utf8_in_any_form_archives_and_attachments_are_left_alone():
    files = {
        "a.md": TEXT.encode("utf-8-sig"),
        "archive/b.md": TEXT.encode("cp1252"),
        "c.png": b"\x89PNG\xff",
    }
    assert found("encoding", files) == []


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be", "utf-32"])
def test_re_encoding_keeps_text_and_line_ends(encoding):
    audit = audit_of(indexed({"a.md": TEXT.encode(encoding)}))
    assert repaired(audit, "re-encode")["a.md"] == TEXT.encode()


def test_a_stray_byte_in_utf8_is_pointed_at_and_converted_alone():
    files = indexed({"a.md": TEXT.encode() + b"caf\xe9\n"})
    [finding] = found("encoding", files)
    assert (finding.line, finding.evidence[0].text) == (7, "café")
    assert repaired(audit_of(files), "re-encode")["a.md"] == (TEXT + "café\n").encode()


@pytest.mark.parametrize(
    "data",
    [
        "Всегда запускай тесты".encode("cp1251"),
        "Use pnpm, не npm".encode("cp1251"),
        "テストを実行する".encode("shift_jis"),
        "先运行测试".encode("gbk"),
        "테스트 먼저".encode("euc_kr"),
        "Zażółć gęślą jaźń".encode("cp1250"),
        "Příliš žluťoučký kůň".encode("cp1250"),
        "Çalıştır".encode("cp1254"),
        "Καλημέρα".encode("cp1253"),
        "Café crème".encode("mac_roman"),
        "Größer für".encode("cp850"),
        "cut short —".encode()[:-1],
        "half \ud83d".encode("utf-16", "surrogatepass"),
    ],
    ids=range(13),
)
def test_no_repair_is_offered_where_it_could_make_mojibake(data):
    assert "cannot be told" in found("encoding", {"a.md": data})[0].message
    assert groups_of(audit_of({"a.md": data}), "re-encode") == []
