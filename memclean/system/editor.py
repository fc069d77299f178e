"""Run the person's own editor."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from memclean.model.errors import Refused
from memclean.system.atomic import cause_of, make_private_folder, write_private
from memclean.system.locks import locked
from memclean.system.native import DEFAULT_EDITOR, command_words, for_popen

_FOLDER = "editing"
_WAIT_SECONDS = 1


def run_editor(file: Path, environment: Mapping[str, str]) -> None:
    """Open $VISUAL or $EDITOR on the file, and wait for it."""
    named = (environment.get(name, "").strip() for name in ("VISUAL", "EDITOR"))
    editor = next(filter(None, named), DEFAULT_EDITOR)
    try:
        command = for_popen([*command_words(editor), str(file)])
        status = subprocess.run(command, env=environment).returncode
    except OSError as error:
        raise Refused(f"{editor} could not be run: {cause_of(error)}") from None
    except (ValueError, KeyboardInterrupt):
        raise Refused(f"{editor} was interrupted, or is no command") from None
    if status:
        raise Refused(f"{editor} ended with status {status}")


def edit_copy(state: Path, data: bytes, environment: Mapping[str, str]) -> bytes:
    """Return the bytes as edited. They may hold a secret, so the copy is in the state folder."""
    folder = state / _FOLDER / str(os.getpid())
    try:
        make_private_folder(folder)
        with locked(folder, _WAIT_SECONDS):
            write_private(copy := folder / "note.md", data)
            run_editor(copy, environment)
            return copy.read_bytes()
    except OSError as error:
        raise Refused(f"the copy could not be edited: {cause_of(error)}") from None
    except Refused as refusal:
        raise Refused(f"{refusal}, so the edit was dropped") from None
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def erase_abandoned_copies(state: Path) -> None:
    """Erase the copies and swap files that a killed memclean left. A copy in use is locked."""
    for folder in state.glob(f"{_FOLDER}/*/"):
        with suppress(TimeoutError, FileNotFoundError), locked(folder, 0):
            shutil.rmtree(folder)
