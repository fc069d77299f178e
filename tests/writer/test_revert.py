import pytest
from hypothesis import given
from hypothesis import strategies as st

from memclean.model.errors import Refused
from memclean.writer.revert import reverted


def lines(text):
    return "".join(f"{line}\n" for line in text.split()).encode()


@pytest.mark.parametrize(
    ("before", "after", "current"),
    [
        ("a b c", "a B c", "a X c"),
        ("a b c", "a B c", "a c"),
        ("a", "a ours", "a ours-edited"),
        ("a b c", "a c", "x y"),
    ],
)
def test_a_collision_is_refused_with_its_line(before, after, current):
    with pytest.raises(Refused, match=r"near line \d"):
        reverted(lines(before), lines(after), lines(current))


def test_a_binary_or_re_encoded_file_is_refused():
    with pytest.raises(Refused, match="not text"):
        reverted(b"\0\0\0a", b"\0\0\0b", b"\0\0\0c")
    with pytest.raises(Refused, match="another encoding"):
        reverted(b"a\n", b"a\nb\n", "a\nb\nc\n".encode("utf-16"))


@pytest.mark.parametrize(
    ("before", "after", "current", "expected"),
    [
        ("a", "a ours", "a ours new", "a new"),
        ("a", "a ours", "a new ours", "a new"),
        ("a", "a one two", "a one new two", "a new"),
        ("a b", "a", "a new", "a b new"),
        ("a b", "b", "new b", "a new b"),
        ("a b c", "a B c", "A B C", "A b C"),
        ("a b c d", "a c", "a new c more", "a b new c d more"),
        ("a b c", "a c", "c", "b c"),
        ("a b", "a ours b", "a b new", "a b new"),
        ("a b c", "a c", "a b c new", "a b c new"),
        ("a b", "a B", "a b new", "a b new"),
        ("", "ours", "ours new", "new"),
        ("a", "", "new", "a new"),
    ],
)
def test_newer_lines_stay(before, after, current, expected):
    assert reverted(lines(before), lines(after), lines(current)) == lines(expected)


@pytest.mark.parametrize(
    ("before", "after", "current", "expected"),
    [
        (b"a", b"a\nours", b"a\nours\nnew", b"a\nnew"),
        (b"a", b"a\nours", b"a\nours\nnew\n", b"a\nnew\n"),
        (b"a", b"a\nours\n", b"a\nours\nnew\n", b"a\nnew\n"),
        (b"a", b"a\nours\n", b"new\na\nours\n", b"new\na"),
        (b"a\nb", b"a", b"a\nnew\n", b"a\nb\nnew\n"),
        (b"a\r\nb\r\n", b"a\r\n", b"a\r\nnew\n", b"a\r\nb\r\nnew\n"),
        (b"a\n", b"a\nours\n", b"a\r\nours\r\nnew\r\n", b"a\r\nnew\r\n"),
        (
            b"\xef\xbb\xbfa\nb\n",
            b"\xef\xbb\xbfb\n",
            b"\xef\xbb\xbfb\nc\n",
            b"\xef\xbb\xbfa\nb\nc\n",
        ),
        (b"caf\xe9\nb\n", b"caf\xe9\n", b"caf\xe9\n\xc3\xa9\n", b"caf\xe9\nb\n\xc3\xa9\n"),
        (b"caf\xe9\n", b"caf\xc3\xa9\n", b"caf\xc3\xa9\nnew\n", b"caf\xe9\nnew\n"),
        ("a\n".encode("utf-16"), b"a\n", b"a\nnew\n", "a\nnew\n".encode("utf-16")),
    ],
)
def test_line_ends_and_encodings_come_back_too(before, after, current, expected):
    assert reverted(before, after, current) == expected


_LINES = st.lists(st.sampled_from(["", "a", "b", "c", "é"]), max_size=8)


@given(
    _LINES, _LINES, st.sampled_from(["\n", "\r\n"]), st.sampled_from(["utf-8", "utf-16", "cp1252"])
)
def test_an_appended_line_never_stands_in_the_way(before, after, end, encoding):
    def saved(texts):
        return "".join(text + end for text in texts).encode(encoding)

    assert reverted(saved(before), saved(after), saved([*after, "new"])) == saved([*before, "new"])


@given(_LINES, _LINES, st.data())
def test_no_newer_line_is_ever_lost(before, after, data):
    current = [line for line in after if data.draw(st.integers(0, 3))]
    for number in range(3):
        current.insert(data.draw(st.integers(0, len(current))), f"new {number}")
    try:
        result = reverted(*("\n".join([*texts, ""]).encode() for texts in (before, after, current)))
    except Refused:
        return
    kept = [line for line in result.decode().split("\n") if line.startswith("new")]
    assert kept == [line for line in current if line.startswith("new")]
