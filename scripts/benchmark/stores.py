"""Make larger stores out of the notes of real ones."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

Notes = list[tuple[str, str]]
"""Each note's file name and text."""

_INDEX = "MEMORY.md"
_WORD = re.compile(r"[^\W\d_]{4,}")
_HEADER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_COMMON_SHARE = 0.05
_PREFIXES = ("", *"bcdfghjkl")


def notes_in(stores: Iterable[Path]) -> Notes:
    paths = (path for store in stores for path in sorted(store.rglob("*.md")))
    return [(p.name, p.read_text("utf-8", "replace")) for p in paths if p.name != _INDEX]


def ten_times_the_notes(notes: Notes) -> Notes:
    return [note for version in _ten_versions(notes) for note in version]


def ten_times_the_bytes(notes: Notes) -> Notes:
    """Each note, followed by the bodies of its nine other versions."""
    return [
        (name, "\n".join([text, *(_HEADER.sub("", other) for _, other in others)]))
        for (name, text), *others in zip(*_ten_versions(notes), strict=True)
    ]


def _ten_versions(notes: Notes) -> list[Notes]:
    """The notes, and nine copies in which every rare word starts with another letter.

    Plain copies would all be duplicates. These share their common words and their Markdown,
    and differ in their subjects.
    """
    counts = Counter(word for _, text in notes for word in set(_WORD.findall(text.lower())))
    common = {word for word, count in counts.items() if count > _COMMON_SHARE * len(notes)}

    def respelled(text: str, prefix: str) -> str:
        return _WORD.sub(lambda m: m[0] if m[0].lower() in common else prefix + m[0], text)

    return [[(respelled(n, p), respelled(text, p)) for n, text in notes] for p in _PREFIXES]


def write_store(folder: Path, notes: Notes) -> Path:
    """Write the notes under a new index. A name that is taken gets a number."""
    folder.mkdir()
    entries = []
    for number, (name, text) in enumerate(notes):
        path = folder / name
        if path.exists():
            path = path.with_stem(f"{path.stem}_{number}")
        path.write_text(text, "utf-8")
        entries.append(f"- [{path.stem}]({path.name})\n")
    (folder / _INDEX).write_text("".join(entries), "utf-8")
    return folder
