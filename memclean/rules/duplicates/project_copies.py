"""Word how a note differs from the project's file that it is a copy of."""

from collections.abc import Iterator, Mapping

from memclean.language.terms import terms_of
from memclean.model.finding import Clue
from memclean.model.project import Copy
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.wording import clipped, counted

_MOST_QUOTED = 3
_WIDTH = 300


def copies_in(store: Store) -> Mapping[str, Copy]:
    """The notes that are copies of a file of the project, by path."""
    copies = store.evidence.project.copies if store.evidence.project else {}
    return {path: copy for path, copy in copies.items() if path in store.documents}


def verdict_on(copy: Copy) -> str:
    """Say what it is a copy of, and whether it has fallen behind."""
    own = counted(len(copy.own), "line")
    if copy.is_behind:
        rest = f" It has {own} of its own." if copy.own else ""
        return f"An outdated copy of the project's {copy.name}, which has changed since.{rest}"
    if copy.own:
        return f"A copy of the project's {copy.name}, but for {own}. Either may be the newer."
    if copy.lacking:
        return f"A copy of part of the project's {copy.name}."
    return f"A copy of the project's {copy.name}, which says the same."


def differences(note: Document, copy: Copy) -> Iterator[Clue]:
    """The first lines that differ, each with the file's line that took its place."""
    ours, theirs = note.text.split("\n"), copy.text.split("\n")
    new = {at: terms_of(theirs[at - 1]) for at in copy.lacking}

    def of_file(at: int) -> Clue:
        return Clue(clipped(theirs[at - 1].strip(), _WIDTH), f"the project's {copy.name}:{at}")

    def successor(line: int) -> int | None:
        terms = terms_of(ours[line - 1])
        close = (at for at in new if 2 * len(terms & new[at]) > len(terms))
        return max(close, key=lambda at: len(terms & new[at]), default=None)

    lines = [n for n in dict.fromkeys((*copy.outdated, *copy.own)) if n <= len(ours)]
    for line in lines[:_MOST_QUOTED]:
        yield Clue(clipped(ours[line - 1].strip(), _WIDTH), f"{note.path}:{line}", note.path, line)
        if at := successor(line):
            yield of_file(at)
    if not lines:
        yield from map(of_file, copy.lacking[:_MOST_QUOTED])
