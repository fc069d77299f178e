import os

import pytest
from hypothesis import settings

from memclean.sources import advisors
from memclean.system.folders import home_variables
from memclean.system.native import find_program
from tests.platforms import IS_WINDOWS, fixtures_on_windows

__all__ = ["fixtures_on_windows"]

if IS_WINDOWS:
    # They need a POSIX shell, `resource` or `tzset`.
    collect_ignore = ["scripts/test_benchmark.py", "scripts/test_run.py", "tui/test_look.py"]
    collect_ignore += ["scripts/test_main_job.py"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

_STEERING = ("MEMCLEAN_", "CLAUDE_", "GIT_", "JANITOR_", "HERMES_", "OPENCLAW_", "CODEX_", "XDG_")
_STEERING += ("QWEN_", "GEMINI_", "SERENA_", "LETTA_")
_ALSO_STEERING = {"MEMORY_DIR", "SESSION_HISTORY_GLOB", "EDITOR", "VISUAL", "NO_COLOR", "TZ"}


def pytest_make_parametrize_id(val):
    """pytest puts a test's name in a variable, whose length Windows limits."""
    return ascii(val[:40]) if isinstance(val, str | bytes) and len(val) > 1000 else None


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """memclean's defaults point into the home folder, so no test may see the real one."""
    home = tmp_path_factory.mktemp("home")
    for name in list(os.environ):
        if name.startswith(_STEERING) or name in _ALSO_STEERING:
            monkeypatch.delenv(name)
    for name, value in home_variables(home).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / ".claude"))
    for kind in ("STATE", "CACHE", "CONFIG", "DATA"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / f".{kind.lower()}"))
    return home


@pytest.fixture(autouse=True)
def no_real_agent(tmp_path_factory, monkeypatch):
    """An agent that is installed here is never offered or run, but a test's stand-in is."""

    def find(name):
        found = find_program(name)
        is_ours = found and found.startswith(str(tmp_path_factory.getbasetemp()))
        return found if is_ours or name not in advisors.PRESETS else None

    monkeypatch.setattr(advisors, "find_program", find)
