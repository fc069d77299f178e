import shutil
import subprocess
from pathlib import Path

import pytest

from tests.stores import write_tree

RUN = Path(__file__).parents[2] / "scripts/run"
TOO_OLD = "#!/bin/sh\nexit 1\n"
# Passes the version check, then names itself and stops the set-up.
SUITABLE = '#!/bin/sh\n[ "$1" = -c ] || { echo "${0##*/} $1 $2"; exit 7; }\n'


def run_with(tmp_path, pythons):
    folder = write_tree(tmp_path / "my bin", pythons)
    for name in pythons:
        (folder / name).chmod(0o755)
    for tool in ("cat", "cksum", "dirname"):
        (folder / tool).symlink_to(shutil.which(tool))
    environment = {"PATH": str(folder), "MEMCLEAN_VENV": str(tmp_path / "venv")}
    command = [RUN, "memclean"]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("name", ["python3.11", "python3.14", "python3.21", "python"])
def test_any_suitable_python_on_the_path_is_used(tmp_path, name):
    done = run_with(tmp_path, {"python3": TOO_OLD, "python3.10": TOO_OLD, name: SUITABLE})
    assert done.stdout == f"{name} -m venv\n"


def test_without_one_it_says_what_is_needed(tmp_path):
    done = run_with(tmp_path, {"python3": TOO_OLD})
    assert (done.returncode, done.stderr) == (1, "memclean needs Python 3.11 or later.\n")
