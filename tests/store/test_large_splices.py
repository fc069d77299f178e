"""A large file is spliced as bytes and hashed from halfway. Both must equal the plain way."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memclean.model.errors import Refused
from memclean.model.snapshot import digest_of
from memclean.report.digests import digest_after
from memclean.store.draft import Draft
from memclean.text.splice import Splice, spliced
from tests.stores import audit_of

TEXT = "".join(f"- line {number} — é 密 🙂\n" for number in range(4_000))
SAVED = [TEXT, "\ufeff" + TEXT, TEXT[:-1], TEXT[:30_000].replace("\n", "\r\n")]
STORES = [audit_of({"a.txt": text}).store for text in SAVED]


@given(st.sampled_from(STORES), st.data())
def test_a_splice_gives_the_bytes_that_writing_the_text_does(store, data):
    source = store.documents["a.txt"].source
    offset = st.integers(0, len(source)) | st.sampled_from([4_096, 8_192, len(source)])
    a, b, c, d = sorted(data.draw(st.lists(offset, min_size=4, max_size=4)))
    splices = [Splice(c, d, data.draw(st.text("x—🙂\n", max_size=3))), Splice(a, b, "é")]
    quick, plain = Draft(store), Draft(store)
    quick.splice("a.txt", splices)
    plain.write("a.txt", spliced(source, splices))
    assert quick.changes == plain.changes
    assert [digest_after(c) for c in quick.changes] == [digest_of(c.after) for c in plain.changes]


def test_a_broken_character_is_refused_with_the_files_name():
    with pytest.raises(Refused, match=r"a\.txt: the new text holds a broken character"):
        Draft(STORES[0]).splice("a.txt", [Splice(0, 0, "\ud800")])
