"""Marks for tests that need what only some systems have, and the set-up for Windows."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

IS_WINDOWS = sys.platform == "win32"

posix_only = pytest.mark.skipif(IS_WINDOWS, reason="needs POSIX modes, signals or special files")
windows_only = pytest.mark.skipif(not IS_WINDOWS, reason="tests what only Windows does")
needs_long_paths = pytest.mark.skipif(IS_WINDOWS, reason="needs paths over 260 characters")
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs a git program")


def is_private(path):
    """On Windows that is up to the folder of the user's own in which it lies."""
    return path.is_relative_to(Path.home()) if IS_WINDOWS else not path.stat().st_mode & 0o077


def command_line(*words):
    """Join words as a person on this system would, for $EDITOR."""
    return subprocess.list2cmdline(words) if IS_WINDOWS else shlex.join(words)


def put_on_path(script, monkeypatch):
    """Make a Python script a command: on Windows through a batch file, as npm does."""
    script.chmod(0o700)
    if IS_WINDOWS:
        script.with_suffix(".cmd").write_text(f'@"{sys.executable}" "{script}" %*\r\n')
    monkeypatch.setenv("PATH", str(script.parent), prepend=os.pathsep)


@pytest.fixture(autouse=IS_WINDOWS)
def fixtures_on_windows(monkeypatch):
    """Tests use the same bytes as elsewhere, and one that cannot be set up is skipped."""
    symlink, read_text, write_text = os.symlink, Path.read_text, Path.write_text

    def link_or_skip(target, link, *arguments, **options):
        # It takes a privilege, and Wine only pretends to make one.
        with suppress(OSError):
            symlink(target, link, *arguments, **options)
        # pytest tries a link of its own to each temporary folder.
        if not os.path.islink(link) and not str(link).endswith("current"):
            pytest.skip("needs symbolic links")

    def read_utf8(path, encoding="utf-8", *arguments, **options):
        return read_text(path, encoding, *arguments, **options)

    def write_utf8(path, text, encoding="utf-8", errors=None, newline=""):
        return write_text(path, text, encoding, errors, newline)

    # Wine 8 aborts in it, and shutil does without.
    monkeypatch.delattr("_winapi.CopyFile2", raising=False)
    monkeypatch.setattr(os, "symlink", link_or_skip)
    monkeypatch.setattr(os, "mkfifo", lambda *_: pytest.skip("needs FIFOs"), raising=False)
    monkeypatch.setattr(Path, "read_text", read_utf8)
    monkeypatch.setattr(Path, "write_text", write_utf8)
