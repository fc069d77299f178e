"""Windows: the calls that `native` offers. `posix` has the same names."""

import errno
import msvcrt
import os
import re
import stat
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import ntsecuritycon
import pywintypes
import win32api
import win32clipboard
import win32con
import win32event
import win32file
import win32security
import winerror

# mypy reads on only when it checks for Windows.
assert sys.platform == "win32"

DEFAULT_EDITOR = "notepad"
MODE_BITS = stat.S_IWRITE
"""The bits of a mode that a file can keep."""

# Set in the tag of a reparse point that stands for another name. Cloud files do not have it.
_NAME_SURROGATE = 0x20000000
_UNUSABLE_NAME = re.compile(
    r'.*[\x00-\x1f<>:"|?*\\].*|.*[. ]'
    r"|(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\..*)?",
    re.IGNORECASE | re.DOTALL,
)
_BATCH_ENDINGS = (".cmd", ".bat")
_PLAIN_WORD = re.compile(r"[\w.:/\\-]+")
_UNQUOTABLE = re.compile(r"[%\r\n]")
_UNSUPPORTED = (winerror.ERROR_INVALID_FUNCTION, winerror.ERROR_NOT_SUPPORTED)
_IN_USE = (winerror.ERROR_ACCESS_DENIED, winerror.ERROR_SHARING_VIOLATION)
_SHARE_ALL = win32con.FILE_SHARE_READ | win32con.FILE_SHARE_WRITE | win32con.FILE_SHARE_DELETE
# Virus scanners and the search indexer open each new file for a moment.
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)


def is_link(status: os.stat_result) -> bool:
    """Tell a symbolic link or a junction, which `lstat` calls a folder."""
    return stat.S_ISLNK(status.st_mode) or bool(status.st_reparse_tag & _NAME_SURROGATE)


def changed_ns(path: str, status: os.stat_result) -> int:
    """Return when a file last changed in any way, or else now. Here `st_ctime` is its making."""
    try:
        with _handle(Path(path), ntsecuritycon.FILE_READ_ATTRIBUTES, _SHARE_ALL) as handle:
            times = win32file.GetFileInformationByHandleEx(handle, win32file.FileBasicInfo)
        return round(times["ChangeTime"].timestamp() * 1_000_000) * 1_000
    except (OSError, ValueError):
        return time.time_ns()


def is_usable_path(path: str) -> bool:
    """Tell whether a relative path means what it spells, and no device, stream or other file."""
    return not any(map(_UNUSABLE_NAME.fullmatch, path.split("/")))


def open_unfollowed(path: str | Path) -> int:
    """Open for reading, if the name is a regular file's own and still is once it is open."""
    status = os.lstat(path)
    if is_link(status) or not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "Not a regular file")
    descriptor = os.open(path, os.O_RDONLY | os.O_BINARY)
    if is_link(os.lstat(path)):
        os.close(descriptor)
        raise OSError(errno.EINVAL, "Not a regular file")
    return descriptor


def try_lock(path: Path, create: bool) -> AbstractContextManager[bool]:
    """Hold a lock on a file or folder, or yield False if another process does."""
    return _folder_lock(path) if path.is_dir() else _file_lock(path, create)


@contextmanager
def _file_lock(path: Path, create: bool) -> Iterator[bool]:
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT if create else os.O_RDONLY, 0o600)
    try:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            is_ours = False
        else:
            is_ours = True
        yield is_ours
    finally:
        os.close(descriptor)


@contextmanager
def _folder_lock(folder: Path) -> Iterator[bool]:
    """Windows locks no folders. A mutex named after one exists only while a process has it."""
    status = folder.stat()
    # The volume's number has 32 bits before Python 3.12, and 64 since.
    name = f"Global\\memclean-{status.st_dev & 0xFFFFFFFF:x}-{status.st_ino:x}"
    try:
        with _as_os_error(folder):
            mutex = win32event.CreateMutex(None, False, name)
            is_ours = win32api.GetLastError() != winerror.ERROR_ALREADY_EXISTS
    except PermissionError:
        # Another user's.
        mutex, is_ours = None, False
    try:
        yield is_ours
    finally:
        if mutex:
            win32api.CloseHandle(mutex)


def is_open_for_writing(path: Path) -> bool:
    """Tell whether any process could write to the file."""
    return _is_shut_out(path, _SHARE_ALL & ~win32con.FILE_SHARE_WRITE)


def is_held_open(path: Path, wait: bool) -> bool:
    """Tell whether an open handle keeps the file from being renamed, as even a reader's does."""
    for pause in _PAUSES if wait else ():
        if not _is_shut_out(path, 0):
            return False
        time.sleep(pause)
    return _is_shut_out(path, 0)


def _is_shut_out(path: Path, sharing: int) -> bool:
    try:
        with _handle(path, win32con.GENERIC_READ, sharing):
            return False
    except OSError as error:
        return error.winerror == winerror.ERROR_SHARING_VIOLATION


def why_irreplaceable(path: Path, new_mode: int | None) -> str | None:
    """Say why a file cannot be safely replaced, or removed if there is no new mode."""
    if not path.lstat().st_mode & stat.S_IWRITE:
        return "it is read-only, and Windows replaces no such file; clear that attribute first"
    if new_mode is not None and not new_mode & stat.S_IWRITE:
        return "it would become read-only, and Windows could then not roll it back"
    if new_mode is None and _is_protected(_security_of(path)):
        return "it has permissions of its own, which an archived or restored copy would not have"
    return None


def sync_folder(folder: Path) -> None:
    """Make the names in a folder outlast a power cut, where the file system lets a program."""
    try:
        with _handle(folder, win32con.GENERIC_WRITE, _SHARE_ALL) as handle:
            win32file.FlushFileBuffers(handle)
    except OSError as error:
        if error.winerror not in (*_UNSUPPORTED, *_IN_USE):
            raise


def hard_link(source: Path, name: Path) -> bool:
    """Give a file a second, free name. Return False where the file system has no hard links."""
    try:
        os.link(source, name)
    except OSError as error:
        if error.winerror in (*_UNSUPPORTED, winerror.ERROR_TOO_MANY_LINKS):
            return False
        raise
    return True


def move_to_free_name(source: Path, target: Path) -> None:
    """Rename a file. Raises `FileExistsError` where that would overwrite."""
    _patiently(os.rename, source, target)


def replace_file(source: Path, target: Path) -> None:
    """Wait for readers and replace a file, which must be one that only memclean writes."""
    _patiently(os.replace, source, target)


def remove_file(path: Path) -> None:
    if not (status := path.lstat()).st_mode & stat.S_IWRITE and not is_link(status):
        os.chmod(path, stat.S_IWRITE)
    _patiently(os.unlink, path)


def _patiently(call: Callable[..., None], *paths: Path) -> None:
    for pause in _PAUSES:
        try:
            return call(*paths)
        except PermissionError as error:
            if error.winerror not in _IN_USE:
                raise
        time.sleep(pause)
    return call(*paths)


def make_subfolder(path: Path) -> None:
    """Make a folder that inherits the permissions of the one that holds it."""
    path.mkdir()


def copy_access(source: Path, target: Path) -> None:
    """Copy a file's permissions, and its owner if this user may. From a folder, they inherit."""
    if source.is_dir() or (security := _security_of(source)) is None:
        return
    what = win32security.DACL_SECURITY_INFORMATION | (
        win32security.PROTECTED_DACL_SECURITY_INFORMATION
        if _is_protected(security)
        else win32security.UNPROTECTED_DACL_SECURITY_INFORMATION
    )
    file = (str(target), win32security.SE_FILE_OBJECT)
    with suppress(pywintypes.error):
        owner = security.GetSecurityDescriptorOwner()
        only_owner = win32security.OWNER_SECURITY_INFORMATION
        win32security.SetNamedSecurityInfo(*file, only_owner, owner, None, None, None)
    with _as_os_error(target):
        allowed = security.GetSecurityDescriptorDacl()
        win32security.SetNamedSecurityInfo(*file, what, None, None, allowed, None)


def _security_of(path: Path) -> "pywintypes.SECURITY_DESCRIPTORType | None":
    """Return a file's owner and permissions, or None on a disk that keeps none, such as FAT."""
    what = win32security.OWNER_SECURITY_INFORMATION | win32security.DACL_SECURITY_INFORMATION
    try:
        with _as_os_error(path):
            security = win32security.GetFileSecurity(str(path), what)
    except OSError as error:
        if error.winerror in _UNSUPPORTED:
            return None
        raise
    return None if security.GetSecurityDescriptorDacl() is None else security


def _is_protected(security: "pywintypes.SECURITY_DESCRIPTORType | None") -> bool:
    control = security.GetSecurityDescriptorControl()[0] if security else 0
    return bool(control & win32security.SE_DACL_PROTECTED)


@contextmanager
def _handle(path: Path, access: int, sharing: int) -> Iterator[int]:
    with _as_os_error(path):
        folders_too = win32con.FILE_FLAG_BACKUP_SEMANTICS
        handle = win32file.CreateFile(
            str(path), access, sharing, None, win32con.OPEN_EXISTING, folders_too, None
        )
        try:
            yield int(handle)
        finally:
            handle.Close()


@contextmanager
def _as_os_error(path: Path) -> Iterator[None]:
    try:
        yield
    except pywintypes.error as error:
        raise OSError(None, error.strerror, str(path), error.winerror) from None


def find_program(name: str) -> str | None:
    """Look on PATH alone: Windows itself would run a cloned project's `git.exe` first."""
    endings = [""] if Path(name).suffix else []
    endings += [".exe", ".com", *_BATCH_ENDINGS]
    folders = [""] if os.path.dirname(name) else filter(os.path.isabs, os.get_exec_path())
    programs = (os.path.join(folder, name + ending) for folder in folders for ending in endings)
    return next(filter(os.path.isfile, programs), None)


def command_words(command: str) -> list[str]:
    """Split a command such as %EDITOR% into a program and its arguments, keeping backslashes."""
    if not (command := command.strip()):
        return []
    # A variable often holds a path such as C:\Program Files\Vim\vim.exe without quotes.
    return [command] if os.path.isfile(command) else list(win32api.CommandLineToArgv(command))


def for_popen(arguments: Sequence[str]) -> str:
    """Return a command as `subprocess` takes it. Raises `OSError` if it would not run as given."""
    if not (program := find_program(arguments[0])):
        raise FileNotFoundError(errno.ENOENT, "No such program")
    words = [os.path.abspath(program), *arguments[1:]]
    if not program.lower().endswith(_BATCH_ENDINGS):
        return subprocess.list2cmdline(words)
    # cmd.exe runs a batch file, such as VS Code's or any of npm's, and reads the line first.
    if any(map(_UNQUOTABLE.search, words)):
        raise OSError(errno.EINVAL, "A batch file cannot be given % or a line break as text")
    line = " ".join(map(_quoted_for_batch, words))
    return f'"{os.path.join(win32api.GetSystemDirectory(), "cmd.exe")}" /d /v:off /s /c "{line}"'


def _quoted_for_batch(word: str) -> str:
    """Quote so that cmd.exe sees only text, and the program behind the batch file sees the word."""
    if _PLAIN_WORD.fullmatch(word):
        return word
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'


def copy_text(text: str) -> None:
    """Put text on the clipboard, which Windows' own console lets no escape code do."""
    with suppress(pywintypes.error):
        win32clipboard.OpenClipboard()
        try:
            win32clipboard.EmptyClipboard()
            win32clipboard.SetClipboardText(text, win32con.CF_UNICODETEXT)
        finally:
            win32clipboard.CloseClipboard()


def on_signals_to_end(leave: Callable[[], object], finish: Callable[[], object]) -> None:
    """Have the running event loop `leave` on Ctrl-Break, and `finish` if the console closes."""
    import asyncio

    def on_event(event: int) -> bool:
        if event == win32con.CTRL_BREAK_EVENT and loop.is_running():
            loop.call_soon_threadsafe(leave)
            return True
        if event == win32con.CTRL_CLOSE_EVENT:
            finish()
        return False

    loop = asyncio.get_running_loop()
    win32api.SetConsoleCtrlHandler(on_event, True)
