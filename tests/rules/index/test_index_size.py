import pytest

from tests.indexes import audit, findings, long_store, store_with


def test_a_short_index_raises_nothing():
    assert audit(long_store(179)).findings == ()


@pytest.mark.parametrize(("count", "left"), [(180, "20 lines"), (195, "5 lines"), (200, "0 lines")])
def test_near_limit_says_what_is_left(count, left):
    (finding,) = audit(long_store(count)).findings
    assert finding.rule == "index-near-limit"
    assert finding.message.endswith(f"{left} left.")


def test_near_limit_by_size():
    (finding,) = findings("index-near-limit", store_with("x" * 24_000))
    assert finding.message.endswith("1,000 characters left.")


def test_overflow_names_the_entries_that_never_load():
    (finding,) = audit(long_store(221)).findings
    assert (finding.rule, finding.line) == ("index-overflow", 201)
    assert finding.message.startswith("21 entries never load")
    assert finding.related == tuple(f"n{n}.md" for n in range(200, 221))


def test_overflow_quotes_a_fact_that_never_loads():
    files = long_store(200)
    files["MEMORY.md"] += "- use pnpm, not npm\n"
    (finding,) = findings("index-overflow", files)
    assert (finding.evidence[-1].line, finding.evidence[-1].text) == (201, "use pnpm, not npm")


def test_entries_of_150_characters_and_paragraphs_are_not_long():
    index = "- [A](a.md) — ".ljust(150, "x") + "\n\n" + "Some prose. " * 30
    assert findings("index-line-long", store_with(index, "a")) == []


def test_long_entries_make_one_finding():
    (finding,) = findings("index-line-long", long_store(3, hook="x" * 150))
    assert finding.message.startswith("3 entries are over 150")
