"""Claude Code's settings files, and the store that they name."""

import os
import sys
from pathlib import Path

from memclean.model.errors import Blocked
from memclean.sources.checkout import checkout_of
from memclean.sources.discovery.given_path import checked
from memclean.sources.small_files import json_object, names_in, small_text
from memclean.system.folders import claude_folder, is_on_another_share, managed_folder


def settings_files(start: Path | None) -> list[Path]:
    """The files that count when Claude Code starts in a folder, the one that wins first.

    For None, those that count everywhere.
    """
    if start is None:
        return [*managed_settings(), claude_folder() / "settings.json"]
    local = (folder / ".claude/settings.local.json" for folder in (_local_root(start), start))
    own = [*dict.fromkeys(local), start / ".claude/settings.json"]
    return [*managed_settings(), *own, claude_folder() / "settings.json"]


def managed_settings() -> list[Path]:
    """An administrator's files. Of the drop-ins, the last by name wins."""
    drop_ins = managed_folder() / "managed-settings.d"
    names = [name for name in names_in(drop_ins) if name.endswith(".json") and name[0] != "."]
    return [*(drop_ins / name for name in names[::-1]), managed_folder() / "managed-settings.json"]


def memory_directory(files: list[Path]) -> tuple[Path, Path] | None:
    """The folder that `autoMemoryDirectory` names, and the first of the files that does."""
    for file in files:
        value = json_object(small_text(file)).get("autoMemoryDirectory")
        if not isinstance(value, str):
            continue
        path = os.path.expanduser(checked(value, f"autoMemoryDirectory in {file}:"))
        if is_on_another_share(path, file) and file not in settings_files(None):
            raise Blocked(f"{file} puts the store on a share, {path}. Name it as PATH to open it.")
        if os.path.isabs(path):
            return Path(os.path.realpath(path)), file
    return None


def unreadable_settings(files: list[Path]) -> list[Path]:
    """The files that speak of `autoMemoryDirectory`, but are no JSON."""
    texts = {file: small_text(file) or "" for file in files}
    naming = (file for file, text in texts.items() if "autoMemoryDirectory" in text)
    return [file for file in naming if not json_object(texts[file])]


def _local_root(start: Path) -> Path:
    """The main checkout, except where Claude Code keeps to the starting folder."""
    checkout = checkout_of(start)
    if sys.platform == "win32" or checkout is None or checkout.main_root == Path.home():
        return start
    root = checkout.main_root
    present = filter(os.path.exists, (root, root / ".git", root / ".claude"))
    return root if all(path.stat().st_uid == os.getuid() for path in present) else start
