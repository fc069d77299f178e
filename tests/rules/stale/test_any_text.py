from hypothesis import given
from hypothesis import strategies as st

from memclean.store.citations import citations_of
from tests.stores import audit_of, groups_of, indexed, note, repaired

PIECES = [
    *("yesterday", "Today", "next ", "last ", "week", "Friday", "'s call", "999 years ago", "昨天"),
    *(
        "we merged ",
        "we ship ",
        "until ",
        "by ",
        "merged ",
        "2026-03-03",
        "Feb 30",
        "Q1 2026",
        "3/15/26",
        "İ",
        "ſep 3",
    ),
    *("path: ", "~/a", "a/b.py", ":12", "the fix was", " ", "\n", "# ", "`", '"', "*", ".", "("),
]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@given(texts, texts, st.sampled_from(["project", "reference"]))
def test_spans_are_true_and_a_date_repair_clears_its_finding(body, description, type):
    text = note("a", body, type, description, created="2026-06-01")
    audit = audit_of(indexed({"a.md": text}))
    for cited in citations_of(audit.store.documents["a.md"]):
        assert text[cited.start : cited.end] == cited.path
    if groups_of(audit, "absolute-date"):
        repaired(audit, "absolute-date")
