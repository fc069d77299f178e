"""No bytes make a parser, an audit or a repair's planning raise."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memclean.audit.groups import offered_groups
from memclean.audit.run import run_audit
from memclean.language.dates.written import find_dates
from memclean.model.group import Change
from memclean.model.snapshot import StoreFile
from memclean.store.document import Document
from memclean.store.entries import entries_of
from memclean.text.diff import unified
from memclean.text.frontmatter.faults import header_faults, mended
from memclean.text.hidden import hidden_runs
from memclean.text.visible import visible
from scripts.parser_growth import (
    DEMOS,
    UNITS,
    audit_and_plan,
    demo_store,
    infested,
    samples,
    with_contents,
)

WORDS = (
    *UNITS,
    "---\n",
    "type: project\n",
    "\r",
    "\r\n",
    "\0",
    "İ",
    "\x85",
    "²",
    "9999-12-31",
    "0",
)
PIECES = st.one_of(
    st.sampled_from(WORDS).map(str.encode),
    st.text(max_size=4).map(str.encode),
    st.binary(max_size=4),
    st.sampled_from([b"\xff\xfe", b"\xef\xbb\xbf", b"\x00\xd8"]),
)
JUNK = st.lists(PIECES, max_size=12).map(b"".join)


@pytest.fixture(scope="module", params=DEMOS)
def demo(request, tmp_path_factory):
    return demo_store(request.param, tmp_path_factory.mktemp("demo"))


def parse(data):
    document = Document("a.md", StoreFile(data))
    source, text = document.source, document.text
    spans = [*document.secrets, *document.links, *document.code_spans, *hidden_runs(text)]
    spans += find_dates(text)
    spans += [entry.block for entry in entries_of(document)]
    assert len(source) == len(text) == len(document.prose)
    assert all(0 <= span.start <= span.end <= len(text) for span in spans)
    assert all(0 <= fault.offset <= len(text) for fault in header_faults(source))
    return document


@settings(max_examples=100)
@given(JUNK | st.binary(), JUNK)
def test_any_bytes_parse_and_come_back_unchanged(header, body):
    for data in (header + body, b"---\n" + header + b"\n---\n" + body):
        document = parse(data)
        assert document.decoded.respell(document.source) == data
        assert not any(fault.mend for fault in header_faults(mended(document.source)))
        assert "\x1b" not in visible(document.text) + unified(Change("a.md", body, data))


@settings(max_examples=15)
@given(data=st.data())
def test_any_damage_to_any_layout_is_audited_and_planned_for(demo, data):
    layout, store = demo
    contents = {}
    for path in samples(store):
        sound = store.snapshot.files[path].data
        start = data.draw(st.integers(0, len(sound)))
        end = start + data.draw(st.sampled_from([0, 1, 20, len(sound)]))
        contents[path] = sound[:start] + data.draw(JUNK) + sound[end:]
    audit = run_audit(with_contents(store, contents), layout)
    assert audit.failure is None
    assert all(group.changes for _, group in offered_groups(audit))


@pytest.mark.parametrize("unit", ["[", "`", '"', " ", "1", "](", "password "])
def test_a_megabyte_line_is_parsed(unit):
    """In quadratic time this would take hours. scripts/parser_growth.py measures the growth."""
    line = unit * (1_000_000 // len(unit))
    assert parse(f"---\nname: {line[:60_000]}\n---\n{line}".encode()).header is not None


@pytest.mark.parametrize("place", ["header", "body"])
def test_long_runs_of_every_kind_are_audited_in_every_layout(demo, place):
    layout, store = demo
    runs = "".join(unit * (1000 // len(unit)) for unit in UNITS)
    size = len(runs) * len(samples(store))
    assert audit_and_plan(infested(store, runs, place, size), layout).failure is None
