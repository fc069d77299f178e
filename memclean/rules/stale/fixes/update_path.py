"""Put a moved file's present path where notes cite its old one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from memclean.edits.offer import Offer
from memclean.model.finding import Finding
from memclean.store.draft import Draft
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.splice import Splice
from memclean.text.wording import named_or_counted

_PLAIN = lazy_regex(r"[\w./\\@+~-]+")
_MARKUP = lazy_regex(r"""[`|"'#:<>]""")


def offer_update_paths(store: Store, findings: Sequence[Finding[list[Splice]]]) -> Iterator[Offer]:
    """One batch of the findings that bring splices. Each is one path in one note.

    It is never preselected: git proves the move, but not that a sentence is about this project now.
    """
    if ready := tuple(
        finding for finding in findings if finding.data and finding.path in store.documents
    ):
        yield Offer("update-path", _title, ready, _update_paths, is_batch=True, is_default=False)


def path_splice(text: str, start: int, end: int, new_path: str) -> Splice | None:
    """The edit that puts `new_path` there. None if it would break the command or the markup."""
    if _PLAIN.fullmatch(new_path):
        return Splice(start, end, new_path)
    if not new_path.isprintable() or _MARKUP.search(new_path):
        return None
    if text.endswith("](", 0, start):
        return Splice(start, end, re.sub(r"[ ()%]", lambda odd: quote(odd[0]), new_path))
    is_whole_span = text.endswith("`", 0, start) and text.startswith("`", end)
    return Splice(start, end, new_path) if is_whole_span else None


def _title(ticked: Sequence[Finding]) -> str:
    where = named_or_counted(list(dict.fromkeys(finding.path for finding in ticked)), "note")
    return f"Update the moved paths in {where}"


def _update_paths(draft: Draft, findings: Sequence[Finding[list[Splice]]]) -> None:
    by_note: dict[str, list[Splice]] = defaultdict(list)
    for finding in findings:
        by_note[finding.path] += finding.data
    for path, wanted in by_note.items():
        splices: list[Splice] = []
        # Where two readings overlap, the longer one is the whole path.
        for splice in sorted(wanted, key=lambda splice: (splice.start, -splice.end)):
            if not splices or splice.start >= splices[-1].end:
                splices.append(splice)
        draft.splice(path, splices)
