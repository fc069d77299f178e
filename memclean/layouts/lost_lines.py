"""What of a file survives a change: the ground on which layouts' verifiers stand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from memclean.model.group import Change
from memclean.model.snapshot import StoreFile
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.frontmatter.faults import mended
from memclean.text.hidden import hidden_runs
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.links import Link
from memclean.text.markdown.merge_conflicts import conflicts
from memclean.text.splice import Splice, spliced

_WIKILINK = lazy_regex(r"\[\[[^\[\]\n]{1,900}+\]\]")


class Revision(NamedTuple):
    before: Document
    after: Document
    by_person: bool


def revisions(
    store: Store, mechanism: str, changes: Iterable[Change]
) -> Iterator[tuple[Document, Document | None]]:
    """Yield each file that was there and what it becomes, with broken fences put right."""
    if mechanism in ("remove-stray", "re-encode"):
        return
    for change in changes:
        if before := store.documents.get(change.path):
            data = change.after
            after = None if data is None else Document(change.path, StoreFile(data))
            yield (before, after) if before.header else (_fenced(before), after and _fenced(after))


def lost_lines(revision: Revision, broken_links: Sequence[Link] = ()) -> list[int]:
    """The numbers of the body lines that are no longer there, character for character.

    A person may still take out a secret, settle a merge conflict, remove hidden characters, and
    point a broken wikilink elsewhere.
    """
    before, after, by_person = revision
    old, new = before.source.split("\n"), Counter(after.source.split("\n"))
    lost = []
    for number in range(before.line_at(before.body_start), len(old) + 1):
        line = old[number - 1]
        new[line] -= 1
        if new[line] < 0 and line.strip():
            lost.append(number)
    if not lost or not by_person:
        return lost
    free = _free_lines(before)
    relinkable = {before.line_at(link.start) for link in broken_links}
    added = [_without_hidden(line) for line, count in new.items() if count > 0]
    kept, relinked = set(added), {_WIKILINK.sub("[[]]", line) for line in added}

    def is_excused(number: int) -> bool:
        line = _without_hidden(old[number - 1])
        if number in free or line in kept or not line.strip():
            return True
        return number in relinkable and _WIKILINK.sub("[[]]", line) in relinked

    return [number for number in lost if not is_excused(number)]


def _fenced(document: Document) -> Document:
    if document.header or (source := mended(document.source)) == document.source:
        return document
    return Document(document.path, StoreFile(source.encode("utf-8", "replace")))


def _free_lines(document: Document) -> set[int]:
    spans = [(secret.start, secret.end) for secret in document.secrets]
    spans += [(conflict.start, conflict.end) for conflict in conflicts(document.text)]
    ranges = [(document.line_at(start), document.line_at(end - 1)) for start, end in spans]
    return {number for first, last in ranges for number in range(first, last + 1)}


def _without_hidden(line: str) -> str:
    return spliced(line, [Splice(run.start, run.end) for run in hidden_runs(line)])
