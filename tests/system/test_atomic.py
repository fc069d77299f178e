import errno
import os

import pytest

from memclean.system.atomic import write_private
from tests.faults import at_step, failing
from tests.platforms import posix_only


@posix_only
def test_the_file_and_its_new_folders_are_private(tmp_path):
    write_private(tmp_path / "a/b/file", b"data")
    assert [(tmp_path / name).stat().st_mode & 0o777 for name in ("a", "a/b", "a/b/file")] == [
        0o700,
        0o700,
        0o600,
    ]


@pytest.mark.parametrize("step", [1, 2, 3])
def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, step):
    (tmp_path / "file").write_bytes(b"old")
    with at_step(step, failing(errno.ENOSPC)), pytest.raises(OSError, match="No space"):
        write_private(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@posix_only
def test_only_a_regular_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OSError, match="Not a regular file"):
        write_private(tmp_path / "pipe", b"")
