import os
import subprocess
import sys

import pytest

from memclean.system.git import Git, GitError, GitMissing
from tests.platforms import needs_git, posix_only


def run_git(folder, *arguments, config=(), **options):
    return Git(folder, config).run(*arguments, **options)


@needs_git
def test_a_failure_carries_gits_complaint(tmp_path):
    with pytest.raises(GitError, match=r"^cannot change to .*gone"):
        run_git(tmp_path / "gone", "status")


def test_no_git_program(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(GitMissing):
        run_git(tmp_path, "version")


@posix_only
def test_a_git_that_is_killed_says_by_what(tmp_path):
    with pytest.raises(GitError, match="git was stopped: File size limit"):
        run_git(tmp_path, "die", config=["alias.die=!kill -XFSZ $PPID"])


@needs_git
def test_the_users_config_is_not_read(tmp_path, home):
    (home / ".gitconfig").write_text("[user]\nname = Somebody\n")
    assert run_git(tmp_path, "config", "user.name", accept=(1,)) == b""


@needs_git
def test_neither_variables_nor_a_broken_config_reach_git(tmp_path, home):
    (home / ".gitconfig").write_text("[unclosed")
    program = "from memclean.system.git import *; Git(Path.cwd()).run('version')"
    steering = {"GIT_EXEC_PATH": "/no/git", "GIT_TRACE": str(tmp_path / "trace")}
    subprocess.run([sys.executable, "-c", program], env=os.environ | steering, check=True)
    assert not list(tmp_path.iterdir())
