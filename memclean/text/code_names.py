"""Names of code: how a note spells one, and whether a source file defines or still has it."""

import posixpath
import re
from collections.abc import Iterator

from memclean.text.lazy_regex import lazy_regex

_WORD = r"(?<![\w./\\-])(?:\w+\.)*?([A-Za-z_]\w{4,79})(?![\w/\\*{<-]|\.[a-z]{1,4}\b(?!\())"
_SPELLED = lazy_regex(
    r"\b(?:(?:npm|pnpm|yarn|bun) run|(?<![\w -])(?:make|just)) ([a-z][\w:-]{2,60}+)(?![*{<])"
    r"|(?<![\w-])(--[a-z][a-z\d-]{3,60}+)(?![*{<])"
    rf"|{_WORD}",
    re.ASCII,
)
_COMPOUND = lazy_regex(r"[A-Za-z\d]_[A-Za-z\d]|[a-z][A-Z]")
_SCRIPT = "run "
_SCRIPT_FILES = lazy_regex(r"package\.json|(?:gnu)?makefile|\.?justfile|.*\.(?:mk|just)", re.I)
_NOT_CODE = lazy_regex(r"\.(?:mdx?|markdown|rst|adoc|txt|log|jsonl|map|lock|patch|diff)\Z", re.I)
_LETTERS = bytes(
    c if chr(c).isascii() and (chr(c).isalnum() or c == 95) else 32 for c in range(256)
)
_COMMENT = lazy_regex(r"\s*(?://|/?\*|#(?!define)|--\s|<!--|;)")

# § stands for the name.
_DECLARES = (
    r"\b(?:def|class|function\*?|func(?: \([^)]*\))?|fn|fun|const|let|var|val|type|struct|enum"
    r"|trait|interface|record|static|macro|module|export|readonly|define|TABLE|ARG|ENV) +§"
    r"|^\s*(?:public|private|protected|internal)\b[^=(]* §\s*(?:[(={;<]|$)"
    r"|^\s*(?:async )?§\s*\([^()]*\)(?::[^{]*)?\s*\{"
    r"|^§\s*(?::[^=]*)?[:?]?=(?!=)"
)
_SETS_VARIABLE = r"^\s*(?:- )?§\s*(?::|=(?!=))|(?i:env)\w*\W{1,3}(?:\w+\W{1,3})?§|\{§:?-"
_TAKES_FLAG = r"(?i:argument|option|flag)\w*\(.*§|^\s*(?:-\w\s*\|\s*)?§(?:=\*)?\s*[|)]"
_NAMES_SCRIPT = r'^\s*"§"\s*:\s*"|^§[^:=]*:(?!=)'


def find_code_names(code: str) -> Iterator[tuple[str, int, int]]:
    """Yield each compound identifier, long flag and script in inline code, with its span.

    A script's name is given as "run NAME", whatever tool runs it.
    """
    for found in _SPELLED.finditer(code):
        script, flag, word = found.groups()
        if script or flag or (_COMPOUND.search(word) and not word.endswith("_")):
            yield (_SCRIPT + script if script else flag or word), *found.span(found.lastindex or 0)


def is_code_file(path: str) -> bool:
    """Prose and recorded output keep a name long after the code has lost it."""
    return not _NOT_CODE.search(path)


class Names:
    """A set of names, to be sought in many files."""

    def __init__(self, names: set[str]) -> None:
        self.left = set(names)
        self._words = {name.encode() for name in names if name.isidentifier()}
        self._scripts = [name for name in names if name.startswith(_SCRIPT)]
        # A parser may build --dry-run from "dry-run" or dry_run, so the dashes are not sought.
        self._flags = {name: name[2:].encode() for name in names if name.startswith("--")}

    def held_by(self, path: str, data: bytes) -> set[str]:
        """Return those that stand in the file and have not been taken out of `left`."""
        if b"\0" in data[:8000]:
            return set()
        words = data.translate(_LETTERS).split() if self._words else ()
        held = {word.decode() for word in self._words.intersection(words)}
        held.update(f for f, bare in self._flags.items() if f in self.left and bare in data)
        if _SCRIPT_FILES.fullmatch(posixpath.basename(path)):
            held.update(script for script in self._scripts if defines(script, data))
        return held & self.left


def defines(name: str, data: bytes) -> bool:
    """Whether the file declares the name. A library's name is only used, and does not count."""
    if name.startswith(_SCRIPT):
        name, form = name.removeprefix(_SCRIPT), _NAMES_SCRIPT
    elif name.startswith("--"):
        form = _TAKES_FLAG
    else:
        form = f"{_DECLARES}|{_SETS_VARIABLE}" if name.isupper() else _DECLARES
    if name.encode() not in data:
        return False
    whole = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])")
    lines = (line[:400] for line in data.decode(errors="replace").split("\n") if name in line)
    return any(re.search(form, whole.sub("§", line)) for line in lines if not _COMMENT.match(line))
