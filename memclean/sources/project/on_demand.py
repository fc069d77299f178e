"""The other places where a note's rule may now live: skills, scoped rules and `promoted_to`."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from memclean.model.machine import Location
from memclean.model.passage import PassageKind
from memclean.model.project import Instructions
from memclean.sources.project.instructions import as_instructions, markdown_in, text_of
from memclean.store.passages import store_passages
from memclean.store.store import Store
from memclean.system.folders import claude_folder, is_on_another_share
from memclean.text.lazy_regex import lazy_regex

_MOST_FILES = 500
_OPENING = 400
_LONG_WORD = lazy_regex(r"\w{4,}")
_FILE = lazy_regex(r"[\w~./-]+\.md\b")


def read_on_demand(
    root: Path, location: Location, store: Store, loaded: tuple[Instructions, ...]
) -> tuple[Instructions, ...]:
    """Read the rules files and skills that the agent loads only when it needs them.

    Only those that share a run of words with a note's opening: a project may have hundreds.
    """
    homes = [claude_folder(), *(() if location.is_shared else [root / ".claude"])]
    paths = [path for home in homes for path in markdown_in(home / "rules")]
    paths += [path for home in homes for path in sorted(home.glob("skills/*/SKILL.md"))]
    wanted = [(path, "") for path in paths[:_MOST_FILES]]
    wanted += [] if location.is_shared else _promotions(root, store)
    runs = frozenset(_openings(store)) if wanted else frozenset()
    names = {file.name for file in loaded}
    found = []
    for path, note in wanted:
        if Path(os.path.realpath(path)).is_relative_to(location.root):
            continue
        text = text_of(path)
        if text and (note or not runs.isdisjoint(_runs(text))):
            file = as_instructions(text, path, root, location.root)
            found += [] if file.name in names else [replace(file, only_for=note)]
    return tuple(found)


def _promotions(root: Path, store: Store) -> Iterator[tuple[Path, str]]:
    """Yield each file that a note says it was promoted to, with the note's path.

    A note can have only a Markdown file of the project, or of the Claude folder, read.
    """
    for note in store.memories:
        for name in _FILE.findall(note.field("promoted_to")[:_OPENING]):
            path = Path(os.path.normpath(root / os.path.expanduser(name)))
            if not is_on_another_share(path, root):
                real = Path(os.path.realpath(path))
                if real.is_relative_to(root) or real.is_relative_to(claude_folder().resolve()):
                    yield path, note.path


def _openings(store: Store) -> Iterator[int]:
    for passage in store_passages(store):
        if passage.kind is not PassageKind.HOOK:
            description = store.documents[passage.path].field("description")
            yield from _runs(f"{description}\n{passage.text[:_OPENING]}")


@lru_cache(maxsize=4_096)
def _runs(text: str) -> frozenset[int]:
    """A hash of every three long words in a row."""
    words = _LONG_WORD.findall(text.lower())
    return frozenset(map(hash, zip(words, words[1:], words[2:], strict=False)))
