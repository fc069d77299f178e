"""Run the person's own editor on a copy."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from memclean.model.errors import Refused
from memclean.system.atomic import cause_of, make_private_folder, write_private
from memclean.system.posix import locked

_FOLDER = "editing"
_WAIT_SECONDS = 1


def edit_copy(state: Path, data: bytes, environment: Mapping[str, str]) -> bytes:
    """The copy may hold a secret, so it lies in the private state folder. No shell is used."""
    folder = state / _FOLDER / str(os.getpid())
    editor = environment.get("VISUAL") or environment.get("EDITOR") or "vi"
    try:
        make_private_folder(folder)
        with locked(folder, _WAIT_SECONDS):
            write_private(copy := folder / "note.md", data)
            status = subprocess.run([*shlex.split(editor), str(copy)], env=environment).returncode
            if status:
                raise Refused(f"{editor} ended with status {status}, so the edit was dropped")
            return copy.read_bytes()
    except OSError as error:
        raise Refused(f"{editor} could not edit the copy: {cause_of(error)}") from None
    except (ValueError, KeyboardInterrupt):
        raise Refused(f"{editor} was interrupted, or is no command") from None
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def erase_abandoned_copies(state: Path) -> None:
    """What a killed memclean left, with the editor's swap files. A copy in use is locked."""
    for folder in state.glob(f"{_FOLDER}/*/"):
        with suppress(TimeoutError, FileNotFoundError), locked(folder, 0):
            shutil.rmtree(folder)
