import pytest

from memclean.sources.transcripts import cache, scan
from memclean.system.folders import cache_folder
from tests.platforms import is_private
from tests.stores import note, write_tree
from tests.transcripts import AGAINST, call, jsonl, result, said

LATER = "Never use pnpm."


@pytest.fixture
def parsed(monkeypatch):
    """The lines that scanning parses."""
    lines, parse = [], scan.record_in
    monkeypatch.setattr(scan, "record_in", lambda line: lines.append(line) or parse(line))
    return lines


def cache_file():
    [path] = (cache_folder() / "transcripts").iterdir()
    return path


def append(path, text):
    path.write_text(path.read_text() + text)


def test_the_cache_is_private_and_holds_no_text(work):
    work.write(said())
    work.read()
    assert b"using" not in cache_file().read_bytes()
    assert is_private(cache_file())
    assert is_private(cache_file().parent)


def test_a_second_run_scans_nothing(work, parsed):
    work.write(said(), call("Read", work.store / "pnpm.md"))
    first = work.read()
    parsed.clear()
    assert (work.read(), parsed) == (first, [])


def test_of_a_file_that_grew_only_the_new_part_is_scanned(work, parsed):
    path = work.write(said(), call("Read", work.store / "pnpm.md"))
    work.read()
    parsed.clear()
    append(path, jsonl([result(is_error=True), said(LATER, 2)]))
    assert (work.texts(), work.read().usage, len(parsed)) == ([AGAINST, LATER], {}, 2)


@pytest.mark.parametrize("cut", [-60, -1])
def test_a_half_written_line_is_read_once_it_is_whole(work, cut):
    path, line = work.write(said()), jsonl([said(LATER, 2)])
    append(path, line[:cut])
    assert work.read().gaps == ()
    append(path, line[cut:])
    assert work.texts() == [AGAINST, LATER]


def test_a_rewritten_file_is_scanned_afresh(work):
    work.write(said())
    work.read()
    work.write(said("Hello there, how is the build today?"), said(LATER, 2))
    assert work.texts() == [LATER]


def test_a_new_note_is_held_against_old_messages_without_a_scan(work, parsed):
    work.write(said("Stop squashing commits."))
    assert work.texts() == []
    parsed.clear()
    write_tree(work.store, {"squash.md": note("squash", "Always squash commits.", "feedback")})
    assert (work.texts(), parsed) == (["Stop squashing commits."], [])


@pytest.mark.parametrize(
    ("old", "new"), [(b'"kept":[0]', b'"kept":[9]'), (b'"version": 1', b'"version": 99')]
)
def test_a_damaged_or_foreign_cache_is_rebuilt(work, old, new):
    work.write(said())
    first = work.read()
    whole = cache_file().read_bytes()
    assert old in whole
    cache_file().write_bytes(whole.replace(old, new))
    assert (work.read(), cache_file().read_bytes()) == (first, whole)


def test_a_cache_that_cannot_be_written_does_no_harm(work):
    write_tree(cache_folder(), {"transcripts": "in the way"})
    work.write(said())
    assert work.texts() == [AGAINST]


def test_a_cache_made_by_other_code_is_rebuilt(work, parsed, monkeypatch):
    work.write(said())
    work.read()
    parsed.clear()
    monkeypatch.setattr(cache, "_code_digest", lambda: "a later rule")
    assert work.texts() == [AGAINST]
    assert parsed
