import sys

import click
import pytest

from scripts.benchmark.home import site_with
from scripts.benchmark.stores import store_files
from scripts.benchmark.tools import Tool, best_run, measured
from tests.stores import audit_of


def test_a_seeded_store_is_the_same_each_time_and_has_its_faults():
    files = store_files(100)
    assert files == store_files(100)
    assert 2_000 < sum(map(len, files.values())) / 100 < 3_500
    rules = {finding.rule for finding in audit_of(files).findings}
    assert {"dangling-link", "near-duplicate"} <= rules


def test_a_tool_that_does_not_read_the_store_is_not_timed():
    idle = Tool("idle", (sys.executable, "-c", "print('All is well.')"))
    with site_with({"MEMORY.md": ""}) as site, pytest.raises(click.ClickException, match="idle"):
        best_run(idle, site)


def test_a_run_that_takes_too_long_is_stopped_and_marked(tmp_path):
    run, _ = measured([sys.executable, "-c", "import time; time.sleep(60)"], tmp_path, 0.1)
    assert not run.finished
