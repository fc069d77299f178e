import sys

import click
import pytest
from click.testing import CliRunner

from scripts.benchmark.__main__ import main
from scripts.benchmark.stores import (
    notes_in,
    ten_times_the_bytes,
    ten_times_the_notes,
    write_store,
)
from scripts.benchmark.timing import Job, best_seconds

HEADER = "---\ntype: project\n---\n"
NOTES = [(f"note_{c * 4}.md", f"{HEADER}Deploy the {c * 4}.\n") for c in "abcdefghijklmnopqrstuv"]


def python(code, **options):
    return Job((sys.executable, "-c", code), "done", **options)


def test_notes_of_one_name_all_reach_the_pool(tmp_path):
    stores = [write_store(tmp_path / text, [("a.md", text)]) for text in ("one", "two")]
    pool = write_store(tmp_path / "pool", notes_in(stores))
    assert notes_in([pool]) == [("a.md", "one"), ("a_1.md", "two")]
    assert (pool / "MEMORY.md").read_text() == "- [a](a.md)\n- [a_1](a_1.md)\n"


def test_more_notes_keep_the_common_words_and_differ_in_the_rare_ones():
    texts = [text for _, text in ten_times_the_notes(NOTES)]
    assert len(set(texts)) == 10 * len(NOTES)
    assert all(text.startswith(f"{HEADER}Deploy the ") for text in texts)


def test_longer_notes_have_one_header_and_ten_bodies():
    longer = ten_times_the_bytes(NOTES)
    assert [name for name, _ in longer] == [name for name, _ in NOTES]
    assert {(text.count(HEADER), text.count("Deploy")) for _, text in longer} == {(1, 10)}


@pytest.mark.parametrize("code", ["raise ValueError('done')", "print('done'); exit(3)", "pass"])
def test_a_run_that_does_not_finish_is_not_timed(code):
    with pytest.raises(click.ClickException, match="did not finish"):
        best_seconds([python(code)], runs=1)


def test_only_a_repeat_finds_what_an_earlier_run_left():
    cold = python("import os; os.mkdir(os.path.expanduser('~/cache')); print('done')")
    repeat = python("import os; os.stat('cache'); print('done')", is_repeat=True)
    assert len(best_seconds([cold, repeat, cold], runs=2)) == 3


def test_a_store_gets_a_row_and_is_left_as_it_was(tmp_path):
    store = write_store(tmp_path / "memory", NOTES[:2])
    linter = tmp_path / "linter"
    linter.write_text("#!/bin/sh\necho '0 findings'\n")
    linter.chmod(0o700)
    arguments = [str(store), "--table=stores", "--runs=1", f"--memory-lint={linter}"]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, result.output
    assert result.output.splitlines()[-1].startswith("| memory | 0 | 2 |")
    assert notes_in([store]) == NOTES[:2]


def test_the_evidence_table_needs_no_other_program(tmp_path):
    store = write_store(tmp_path / "memory", NOTES[:2])
    result = CliRunner().invoke(main, [str(store), "--table=evidence", "--runs=1"])
    assert result.exit_code == 0, result.output
    assert "| Files add | Git adds at first | Git adds next |" in result.output
