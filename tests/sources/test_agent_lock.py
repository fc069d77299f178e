import os
from datetime import UTC, datetime, timedelta

import pytest

from memclean.sources.folder import consolidating


@pytest.mark.parametrize("content", [None, "", "not a number", "0", "99999999", "9" * 400])
def test_no_lock_or_a_dead_one_is_no_warning(tmp_path, content):
    if content is not None:
        (tmp_path / ".consolidate-lock").write_text(content)
    assert consolidating(tmp_path, datetime.now(UTC)) is None


def test_a_live_process_is_a_warning_while_the_lock_is_recent(tmp_path):
    (tmp_path / ".consolidate-lock").write_text(f"{os.getpid()}\n")
    assert f"process {os.getpid()}" in consolidating(tmp_path, datetime.now(UTC))
    assert consolidating(tmp_path, datetime.now(UTC) + timedelta(hours=2)) is None
