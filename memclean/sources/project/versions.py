"""Compare a stale path's file, and the note that cites it, with their earlier versions."""

import os
from collections.abc import Iterable

from msgspec.structs import replace

from memclean.model.project import Commit, StalePath
from memclean.model.snapshot import StoreFile
from memclean.sources.project.note_commits import NoteHistory
from memclean.sources.project.repository import Repository
from memclean.store.document import Document
from memclean.text.lazy_regex import lazy_regex

_WORD = lazy_regex(r"\w{3,}")


def with_versions(
    fate: StalePath, paths: list[str], note: str, notes: NoteHistory, repository: Repository
) -> StalePath:
    """The fate of the first path, with what its contents and the note's commits add to it.

    The other paths are those under which the file was cited just as well.
    """
    path = paths[0]
    versions = list(zip(notes.commits.get(note, ()), notes.blobs.get(note, ()), strict=True))

    def first_alongside(versions: Iterable[tuple[Commit, str]]) -> tuple[Commit, str] | None:
        """The first of the note's versions whose commit holds the file too."""
        held = (v for v in versions if any(repository.find(f"{v[0].id}:{p}") for p in set(paths)))
        return next(held, None)

    last = first_alongside(reversed(versions))
    if last and (data := repository.contents(repository.find(last[1]))):
        fate = replace(fate, earlier_text=Document(note, StoreFile(data)).text)
    if not (fate.new_path and fate.is_sure):
        return fate
    first = first_alongside(versions)
    commits = [f"{fate.commits[0].id}^", *([first[0].id] if first else [])]
    return _compared(fate, [f"{commit}:{path}" for commit in commits], repository)


def _compared(fate: StalePath, old_names: list[str], repository: Repository) -> StalePath:
    new = repository.find_present(fate.new_path or "")
    olds = [repository.find(name) for name in old_names]
    if new is None or new.size == 0 or not os.path.lexists(f"{repository.root}/{fate.new_path}"):
        return replace(fate, is_sure=False)
    if new.is_folder or all(old == new for old in olds):
        return replace(fate, is_unchanged=not new.is_folder)
    present, *earlier = (repository.contents(file) for file in (new, *olds))
    if present is None or None in earlier:
        return replace(fate, is_sure=False)
    words = _words(b"\n".join(filter(None, earlier)))
    lost = words - _words(present)
    # What has lost half its words since is another file, whatever its name.
    return replace(fate, is_sure=2 * len(lost) < len(words), lost_words=lost)


def _words(data: bytes) -> frozenset[str]:
    return frozenset(_WORD.findall(data.decode(errors="replace")))
