"""What only a real process can show."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import memclean
from tests import command
from tests.platforms import posix_only

COMMAND = [sys.executable, "-m", "memclean"]


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(memclean.__file__).parent.parent))
    monkeypatch.setenv("TERM", "xterm")


def on_a_terminal(*arguments):
    ours, theirs = os.openpty()
    subprocess.run([*COMMAND, *arguments], stdout=theirs)
    os.close(theirs)
    with open(ours, "rb", buffering=0) as terminal:
        return terminal.read(4096)


def test_an_audit_imports_neither_textual_nor_dulwich(store):
    python = [sys.executable, "-X", "importtime", "-m", "memclean"]
    ran = subprocess.run([*python, "audit", store], capture_output=True, encoding="utf-8")
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert (ran.returncode, "click" in imported) == (1, True)
    assert not imported & {"textual", "dulwich", "psutil", "rich"}


@posix_only
def test_colour_is_for_terminals_without_no_color(store, monkeypatch):
    assert "\x1b" not in command.memclean("audit", store).out
    assert b"\x1b[" in on_a_terminal("audit", store)
    monkeypatch.setenv("NO_COLOR", "1")
    assert b"\x1b" not in on_a_terminal("audit", store)


def test_a_reader_that_leaves_changes_neither_status_nor_error_output(store):
    reading, writing = os.pipe()
    os.close(reading)
    ran = subprocess.run([*COMMAND, "audit", store], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (1, b"")


def test_a_terminal_that_has_only_ascii_gets_the_report(store, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    ran = subprocess.run([*COMMAND, "audit", store], capture_output=True)
    assert (ran.returncode, ran.stderr) == (1, b"")
    assert b"dangling-link" in ran.stdout


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("au", "plain,audit"),
        ("audit --fo", "plain,--format"),
        ("audit --format sa", "plain,sarif"),
        ("explain orp", "plain,orphan"),
        ("--no-s", "plain,--no-sessions"),
        ("audit ./", "file,./"),
        ("./", "file,./"),
    ],
)
def test_shell_completion(monkeypatch, capfd, words, expected):
    monkeypatch.setenv("_MEMCLEAN_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"memclean {words}")
    monkeypatch.setenv("COMP_CWORD", str(len(words.split())))
    with pytest.raises(SystemExit):
        memclean.cli.entry.run([])
    assert expected in capfd.readouterr().out.split()
