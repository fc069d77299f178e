"""The files and folders on this machine that a reference note points to."""

import re
from itertools import chain, islice
from typing import NamedTuple
from urllib.parse import unquote

from memclean.language.mention import MOST_MENTIONS, Mention
from memclean.store.document import Document
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import LIST_MARK

_VALUE = (
    r"""(?:`(?P<code>[^`\n]{1,300}+)`|"(?P<double>[^"\n]{1,300}+)"|'(?P<single>[^'\n]{1,300}+)'"""
    r"|(?P<bare>[^\s`]{1,300}+(?: [^\s`/(#—–-][^\s`/]{0,40}+/[^\s`]{0,200}+){0,3}+))"
)
_LABELLED = lazy_regex(
    rf"^[ \t]{{0,8}}(?:{LIST_MARK} )?\*{{0,2}}"
    r"(?:local[ _]|file[ _]?)?(?:path|file|folder|dir(?:ectory)?|location)"
    rf"\*{{0,2}} ?[:：]\*{{0,2}}[ \t]{{0,8}}{_VALUE}",
    re.IGNORECASE | re.MULTILINE,
)
_ROOTS = ("~/", "file://", "/Users/", "/home/")
_LOCATED = lazy_regex(
    r"(?:\b(?:lives?|is|are|located|stored|kept|saved|found|documented) (?:at|in|under) "
    r"|\b[Ss]ee |\]\()"
    rf"(?=`?(?:{'|'.join(_ROOTS)})){_VALUE}"
)
_SHAPED_LIKE_A_PATH = lazy_regex(r"[/\\]|\w\.[A-Za-z]\w{0,5}\Z")
_NOT_LOCAL = lazy_regex(
    r"\A(?:[\w+.-]{2,}:|[\w-]+@|//|\\\\|[\w.-]+\.(?:com|org|net|io|dev|app|internal)(?:/|\Z))"
    r"|\A/(?:api|v\d|auth|graphql|admin|health\w*|metrics|webhooks?)(?:/|\Z)|/:|[*?{}<>$%•]|\.\.\.|…"
)
_ELSEWHERE = lazy_regex(
    r"\b(?:ssh|server|host|container|pod|remote|vm|bucket|vault|endpoint|route|url)\b",
    re.IGNORECASE,
)
_LINE_NUMBER = lazy_regex(r"(?::\d[\d:,-]*|#.*)\Z")


class Target(NamedTuple):
    line: int
    is_labelled: bool
    """It follows a label such as `path:`, and is not picked out of a sentence."""


def targets_of(document: Document) -> dict[str, Target]:
    """The local paths that a reference note points to, as they are spelled."""
    return document.derived(_targets) if document.type == "reference" else {}


def _targets(document: Document) -> dict[str, Target]:
    text = document.without_blocks
    targets: dict[str, Target] = {}
    for match in islice(chain(_LABELLED.finditer(text), _LOCATED.finditer(text)), MOST_MENTIONS):
        written = match["code"] or match["double"] or match["single"]
        target = _LINE_NUMBER.sub("", written or match["bare"].rstrip(".,;:)*"))
        if target.startswith("file://"):
            target = unquote(target.removeprefix("file://"))
        mention = Mention(text, *match.span())
        is_remote = _ELSEWHERE.search(mention.before + mention.after)
        if _SHAPED_LIKE_A_PATH.search(target) and not _NOT_LOCAL.search(target) and not is_remote:
            line = document.line_at(match.start())
            targets.setdefault(target, Target(line, match.re.pattern == _LABELLED.pattern))
    return targets
