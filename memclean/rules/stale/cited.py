"""The citations that present a moved or deleted path as if it were still there."""

import re
from typing import NamedTuple

from memclean.model.finding import Clue
from memclean.model.project import Commit, StalePath
from memclean.store.citations import citations_of
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.mention import Mention

_TELLS_OF_IT = lazy_pattern(
    r"\b(?:(?:re)?moved|renamed|deleted|dropped|relocated|replaced|retired|superseded|gone|became"
    r"|former(?:ly)?|previously|used to|no longer|(?:merged|split|folded|absorbed) into"
    r"|(?:does not|doesn't|never) exist(?:ed)?|was (?:at|in)|git (?:mv|rm|show))\b"
    r"|\bold(?: \w+)?\W*\0"
    r"|[删刪]除|移除|清空|[迁遷]移|改名|削除|移動|삭제|이동|제거",
    re.IGNORECASE,
)
_PATH = lazy_pattern(r"(?<![\w./-])[\w-]*+[./][\w./-]++", re.ASCII)
_NEAR = 60
_ARROW = lazy_pattern(r"[`\s]{0,3}(?:→|->|=>)")


class StaleCitation(NamedTuple):
    path: str
    fate: StalePath
    mentions: list[Mention]


def stale_citations(document: Document, store: Store) -> list[StaleCitation]:
    """A note that says anywhere what became of a path knows it, so that path is left alone."""
    project = store.evidence.project
    fates = project.stale_paths.get(document.path) if project else None
    if not fates:
        return []
    citations = citations_of(document)
    mentions: dict[str, list[Mention]] = {}
    for cited in citations:
        if cited.path in fates:
            mention = Mention(document.text, cited.start, cited.end)
            mentions.setdefault(cited.path, []).append(mention)
    return [
        StaleCitation(path, fates[path], some)
        for path, some in mentions.items()
        if not any(_knows(mention, fates[path]) for mention in some)
    ]


def commit_clue(fact: str, commit: Commit) -> Clue:
    day = commit.when.date().isoformat()
    return Clue(f"{fact} in {commit.id[:7]}: {commit.subject}", "git", when=day)


def _knows(mention: Mention, fate: StalePath) -> bool:
    before, after = mention.sentence_before, mention.sentence_after
    if mention.is_struck_out or _ARROW.match(after):
        return True
    if fate.new_path and any(fate.new_path in side for side in (before, after)):
        return True
    # Other paths are left out, so that "Deleted a.py, b.py and c.py" reaches the last.
    before, after = _PATH.sub("", before), _PATH.sub("", after)
    return bool(_TELLS_OF_IT.search(f"{before[-_NEAR:]}\0{after[:_NEAR]}"))
