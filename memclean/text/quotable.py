"""The form of a file's text that may be shown: no secret, and nothing that may be misread."""

import re

from memclean.text.encoding import SHIFTS, STRAY_BYTES, Decoded, stray_bytes_in
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET, HASHES
from memclean.text.secrets import Secret, find_secrets, masked

UNREAD = "\ufffd"
"""Stands for each character of a line that may be misread."""

# A lone word may be the value of a label on the line above, which could not be read.
_DOUBTFUL_LINE = lazy_regex(
    r"^(?:.*[\x0e\x1b\x80-\U0010ffff].*|[ \t>*+-]*+[^\s:]\S{5,}(?<!:)[ \t]*)$", re.M
)
_FILE_NAME = r"(?<![^\s(`|])[\w./%-]{1,200}\.md\b"
_STRUCTURE = lazy_regex(
    rf"^(?:{HASHES.pattern}|{BULLET.pattern}|[ \t]*+(?:[a-z_]+: |[-`~=]{{3,}}$|```\w*$))"
    rf"|\[\[[\w ./-]{{1,200}}\]\]|(?<!\S)\**\[|\]\([ -'*-~]{{1,200}}\.md\)|`?{_FILE_NAME}`?|[ \t]",
    re.ASCII,
)


def secrets_in(decoded: Decoded) -> list[Secret]:
    """The secrets in `decoded.text`, also those whose label needs the guessed encoding."""
    text = decoded.text
    secrets = find_secrets(text)
    if not decoded.guess or decoded.is_wide:
        return secrets
    guessed = stray_bytes_in(text).decode(decoded.guess, "replace")
    for value, secret in {guessed[s.start : s.end]: s for s in find_secrets(guessed)}.items():
        for found in re.finditer(re.escape(value), text):
            if not any(s.start < found.end() and found.start() < s.end for s in secrets):
                secrets.append(secret._replace(start=found.start(), end=found.end()))
    return sorted(secrets, key=lambda secret: secret.start)


def quotable(decoded: Decoded, secrets: list[Secret] | None = None) -> str:
    """`decoded.text`, masked character for character so that offsets still hold."""
    text = masked(decoded.text, secrets_in(decoded) if secrets is None else secrets)
    return _without_doubtful_lines(decoded.text, text) if decoded.is_uncertain else text


def quotable_text(source: str) -> str:
    """As `quotable`, for a text that was decoded elsewhere."""
    text = masked(source)
    is_misread = STRAY_BYTES.search(source) or SHIFTS.search(source)
    return _without_doubtful_lines(source, text) if is_misread else text


def _without_doubtful_lines(source: str, text: str) -> str:
    """Mask the lines that may be misread, but for their marks, keys and links to notes."""
    lines = zip(source.split("\n"), text.split("\n"), strict=True)
    return "\n".join(_unread(line) if _DOUBTFUL_LINE.match(raw) else line for raw, line in lines)


def _unread(line: str) -> str:
    shown = [UNREAD] * len(line)
    for kept in _STRUCTURE.finditer(line):
        shown[kept.start() : kept.end()] = kept[0]
    return "".join(shown)
