"""Find the notes that are copies of a Markdown file of the project with the same name."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from glob import glob
from pathlib import Path
from typing import NamedTuple

from memclean.language.similarity.words import words_of
from memclean.model.project import Copy
from memclean.sources.project.instructions import as_instructions, text_of
from memclean.sources.project.repository import Repository
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.encoding import decode
from memclean.text.file_names import is_project_name
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.spans import blanked, code_spans

_DOCS = ("*.md", "doc/*.md", "docs/*.md", "docs/*/*.md")
_SENTENCE_END = lazy_regex(r"(?<=[.!?;])\s|[。；]")
_LEAST_SHARE, _FEWEST_WORDS = 0.6, 30
_TELLING_WORDS = 5
_MOST_VERSIONS = 40
_MOST_CHARACTERS = 250_000


class _Piece(NamedTuple):
    """A sentence, or as much of it as one line has."""

    line: int
    words: str
    size: int


def find_copies(
    root: Path, store_root: Path, store: Store, earlier: Callable[[Path], Sequence[str]]
) -> dict[str, Copy]:
    """Each copy, by its path. `earlier` gives a file's committed texts."""
    copies = {}
    for note, files in _namesakes(root, store_root, store):
        found = (_compared(note, file, root, store_root, earlier) for file in files)
        if some := [copy for copy in found if copy]:
            copies[note.path] = min(some, key=lambda copy: (len(copy.own), len(copy.outdated)))
    return copies


def committed_texts(repository: Repository, path: str) -> list[str]:
    """The newest versions of a file. They are not masked, so quote nothing from them."""
    commits = repository.commits(path)[:_MOST_VERSIONS]
    versions = (repository.read(repository.find(f"{commit}:{path}")) for commit in commits)
    return [decode(data).text[:_MOST_CHARACTERS] for data in versions if data]


def _namesakes(root: Path, store_root: Path, store: Store) -> Iterator[tuple[Document, list[Path]]]:
    """At the project's top and in its docs. A name such as PLAN.md, also in any top folder."""
    notes = [note for note in store.memories if len(note.text) <= _MOST_CHARACTERS]
    patterns = [*_DOCS, *["*/*.md"] * any(is_project_name(note.name) for note in notes)]
    files = defaultdict(list)
    for pattern in patterns:
        for file in sorted(glob(pattern, root_dir=root)):
            name = os.path.basename(file)
            if pattern in _DOCS or is_project_name(name):
                files[name.casefold()].append(root / file)
    for note in notes:
        named = dict.fromkeys(files.get(note.name.casefold(), ()))
        yield note, [file for file in named if _is_original(file, note, root, store_root)]


def _is_original(file: Path, note: Document, root: Path, store_root: Path) -> bool:
    """It is neither the note itself behind a link, nor part of another store or a backup."""
    real = Path(os.path.realpath(file))
    return (
        real.is_relative_to(os.path.realpath(root))
        and not real.is_relative_to(store_root)
        and real != Path(os.path.realpath(store_root / note.path))
        and (file.parent == root or not os.path.lexists(file.with_name("MEMORY.md")))
    )


def _compared(
    note: Document,
    path: Path,
    root: Path,
    store_root: Path,
    earlier: Callable[[Path], Sequence[str]],
) -> Copy | None:
    text = text_of(path)
    if not text or len(text) > _MOST_CHARACTERS:
        return None
    file = as_instructions(text, path, root, store_root)
    ours = _pieces(note.body, note.line_at(note.body_start))
    theirs = _pieces(file.text)
    gone = _missing(ours, theirs)
    shared = set(ours) - set(gone)
    # Git is not asked about a mere namesake.
    if not any(piece.size >= _TELLING_WORDS for piece in shared):
        return None
    whole = _pieces(note.text)
    lacking = _missing(theirs, whole)
    own, is_behind = gone, False
    for version in map(_pieces, earlier(path) if gone or lacking else ()):
        own = _missing(own, version)
        if not is_behind and lacking:
            is_behind = not _missing(version, whole) and not _missing(list(shared), version)
    size = sum(piece.size for piece in ours)
    if size - sum(piece.size for piece in own) < max(_FEWEST_WORDS, _LEAST_SHARE * size):
        return None
    outdated = sorted(set(gone) - set(own))
    lines = (_lines(outdated), _lines(own), _lines(lacking))
    return Copy(file.name, file.text, *lines, is_behind=is_behind or bool(outdated))


def _pieces(text: str, first_line: int = 1) -> list[_Piece]:
    text = blanked(text, [span for span in code_spans(text) if span.kind == "comment"])
    return [
        _Piece(number, f" {' '.join(words)} ", len(words))
        for number, line in enumerate(text.split("\n"), first_line)
        for words in map(words_of, _SENTENCE_END.split(line))
        if words
    ]


def _missing(pieces: list[_Piece], others: list[_Piece]) -> list[_Piece]:
    """The pieces whose words the others lack, however those are wrapped or marked up."""
    known = {other.words for other in others}
    text = "".join(other.words[:-1] for other in others) + " "
    return [piece for piece in pieces if piece.words not in known and piece.words not in text]


def _lines(pieces: list[_Piece]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(piece.line for piece in pieces))
