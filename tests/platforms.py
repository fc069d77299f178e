"""Marks for tests that need what only some systems have."""

import shutil
import sys

import pytest

IS_WINDOWS = sys.platform == "win32"

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs a git program")
posix_only = pytest.mark.skipif(IS_WINDOWS, reason="needs POSIX modes, signals or special files")
windows_only = pytest.mark.skipif(not IS_WINDOWS, reason="tests what only Windows does")
