"""The real disk and environment, as layouts see them."""

import os
import stat
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import platformdirs
from msgspec import Struct

from memclean.model.machine import TEXT_BYTES, Stat
from memclean.sources.checkout import checkout_of
from memclean.sources.small_files import names_in, small_text
from memclean.system.native import find_program, for_popen
from memclean.text.secrets import masked

T = TypeVar("T")

_VERSION_SECONDS = 5


class LocalMachine(Struct, frozen=True):
    """The real disk and environment, as layouts see them."""

    root: Path

    @property
    def home(self) -> Path:
        return Path.home()

    @property
    def settings_folder(self) -> Path:
        return platformdirs.user_config_path(roaming=True)

    def is_root(self, path: Path) -> bool:
        try:
            return Path(os.path.realpath(path)) == self.root
        except (OSError, ValueError):
            return False

    def glob(self, folder: str | Path, pattern: str) -> list[Path]:
        try:
            return sorted((self.root / folder).glob(pattern))
        except (OSError, ValueError):
            return []

    def env(self, name: str) -> str | None:
        return os.environ.get(name)

    def stat(self, path: str | Path) -> Stat | None:
        try:
            status = (self.root / path).stat()
        except (OSError, ValueError):
            return None
        return Stat(stat.S_ISDIR(status.st_mode), status.st_mtime, status.st_size)

    def names(self, folder: str | Path = "") -> list[str]:
        return names_in(self.root / folder)

    def text(self, path: str | Path) -> str | None:
        text = small_text(self.root / path, TEXT_BYTES)
        return text and masked(text)

    def ask(self, path: str | Path, question: Callable[[str], T]) -> T:
        return question(small_text(os.path.join(self.root, path), TEXT_BYTES) or "")

    def has_command(self, name: str) -> bool:
        return find_program(name) is not None

    def command_version(self, name: str) -> str | None:
        import subprocess

        if not (program := find_program(name)):
            return None
        try:
            done = subprocess.run(
                for_popen([program, "--version"]),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_VERSION_SECONDS,
                check=True,
            )
        except (OSError, subprocess.SubprocessError):
            return None
        return done.stdout.decode(errors="replace")

    def git_head(self) -> tuple[str | None, str | None]:
        checkout = checkout_of(self.root)
        return checkout.head() if checkout else (None, None)
