from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from memclean.model.group import Change
from memclean.text.diff import diff_lines, group_id, unified
from memclean.text.encoding import decode
from memclean.text.quotable import quotable
from tests.text.saved_files import ANY_FILE

LONG_FILES = st.lists(st.sampled_from([b"a\n", b"b\n", b"c\n", b"\n"]), min_size=15).map(b"".join)


@st.composite
def changes(draw):
    """A file, and the same with a stretch or two replaced."""
    before = after = draw(ANY_FILE | LONG_FILES)
    for _ in range(draw(st.integers(1, 2))):
        at = draw(st.integers(0, len(after)))
        after = after[:at] + draw(st.just(b"") | ANY_FILE) + after[at + draw(st.integers(0, 4)) :]
    assume(before != after)
    return Change("a.md", before, after)


def lines_of(data):
    text = quotable(decode(data))
    return text.removesuffix("\n").split("\n") if text else []


@settings(max_examples=150)
@given(changes())
def test_no_change_of_bytes_is_invisible(change):
    assert any(line.sign in "+-" for line in diff_lines(change))
    assert all(line.replace("\t", "").isprintable() for line in _ascii(unified(change)).split("\n"))


def _ascii(text):
    return text.encode().decode("ascii", "ignore")


@settings(max_examples=150, suppress_health_check=[HealthCheck.filter_too_much])
@given(changes())
def test_the_diff_applied_to_the_old_text_gives_the_new(change):
    assume(not decode(change.before).is_binary and not decode(change.after).is_binary)
    assume(decode(change.before).is_uncertain == decode(change.after).is_uncertain)
    old, diff = lines_of(change.before), diff_lines(change)
    removed = {line.old for line in diff if line.sign == "-"}
    patched = [text for number, text in enumerate(old, 1) if number not in removed]
    for line in diff:
        if line.sign == "+" and line.new:
            patched.insert(line.new - 1, line.text)
        elif line.old:
            assert line.text.rstrip("\r") == old[line.old - 1].rstrip("\r")
    assert [text.rstrip("\r") for text in patched] == [
        t.rstrip("\r") for t in lines_of(change.after)
    ]


@given(changes())
def test_a_change_and_its_reverse_have_different_ids(change):
    assert group_id([change]) != group_id([Change("a.md", change.after, change.before)])
