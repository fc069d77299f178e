import os
import subprocess
from pathlib import Path

from tests.stores import write_tree

SCRIPT = Path(__file__).parents[2] / "scripts/main_job"


def test_the_job_sees_nothing_of_the_callers_home_or_agents(tmp_path, monkeypatch):
    programs = write_tree(tmp_path / "bin", {"memclean": "#!/bin/sh\nenv > seen\n"})
    (programs / "memclean").chmod(0o755)
    monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    monkeypatch.setenv("CODEX_HOME", "/elsewhere")
    job = subprocess.run([SCRIPT], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert job.returncode == 1
    assert "The main job failed" in job.stderr
    seen = dict(line.split("=", 1) for line in (tmp_path / "seen").read_text().splitlines())
    assert seen["HOME"] == str(tmp_path / "home")
    assert seen["MEMCLEAN_MANAGED_DIR"] == str(tmp_path / "managed")
    assert seen.keys().isdisjoint({"CODEX_HOME", "CLAUDE_CONFIG_DIR", "XDG_STATE_HOME"})
