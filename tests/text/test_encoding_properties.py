from hypothesis import assume, given, settings
from hypothesis import strategies as st

from memclean.text.encoding import decode
from tests.text.saved_files import ANY_FILE


@settings(max_examples=150)
@given(ANY_FILE)
def test_any_bytes_decode_and_come_back_the_same(data):
    decoded = decode(data)
    assert decoded.respell(decoded.text) == data
    assert len(decoded.raw_lines()) == decoded.text.count("\n") + 1


@settings(max_examples=150)
@given(ANY_FILE, st.integers(0, 50))
def test_a_new_line_reads_back_and_disturbs_no_other(data, position):
    decoded = decode(data)
    assume(not decoded.is_binary and not (decoded.is_wide and decoded.is_uncertain))
    # UTF-16 that was cut after an odd byte can come out even, and read as UTF-16 again.
    assume(decoded.is_wide or not data.startswith((b"\xff\xfe", b"\xfe\xff")))
    lines = decoded.text.split("\n")
    at = position % len(lines)
    lines.insert(at, "a new line")
    after = decode(decoded.respell("\n".join(lines)))
    assert after.text == "\n".join(lines)
    stored = after.raw_lines()
    del stored[at]
    assert (after.bom, stored) == (decoded.bom, decoded.raw_lines())


@given(
    st.lists(st.sampled_from(["# Café", "- a — b", "price: 5 €", "plain", ""]), max_size=8),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_a_text_reads_the_same_however_it_was_saved(lines, encoding, end):
    lines = ["---", *lines]
    assert decode(end.join(lines).encode(encoding)).text == "\n".join(lines)
