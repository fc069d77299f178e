"""Hypothesis strategies for files as people save them, and as nobody does."""

from hypothesis import strategies as st

_PIECES = ["a", "b", "- item", "é", "€", "\n", "\n", "\r\n", "\r", "\x0c", "\u2028", "\ufeff"]
_FORMS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32"]
_RAW_PIECES = [
    b"a",
    b"\n",
    b"\r\n",
    b"\xe9",
    b"\xc3",
    b"\xa9",
    b"\x81",
    b"\xef\xbb\xbf",
    b"\xff\xfe",
]

_TEXTS = st.lists(st.sampled_from(_PIECES), max_size=30).map("".join)
ANY_FILE = st.one_of(
    st.builds(str.encode, _TEXTS, st.sampled_from(_FORMS), st.just("ignore")),
    st.lists(st.sampled_from(_RAW_PIECES), max_size=20).map(b"".join),
    st.binary(max_size=30),
)
