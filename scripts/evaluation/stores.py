"""The stores that are measured, and the tables of labels that go with them."""

import csv
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path

from memclean.layouts.notes.layout import NOTES
from memclean.model.snapshot import Snapshot, StoreFile
from memclean.sources.folder import read_folder
from memclean.store.store import Store

NOW = datetime(2026, 9, 15, tzinfo=UTC)
WRITTEN = datetime(2026, 3, 2, tzinfo=UTC)
"""The file time of every written case."""

Files = Mapping[str, StoreFile]


def note_file(name: str, description: str, kind: str, body: str) -> Files:
    text = f"---\nname: {name}\ndescription: {description}\ntype: {kind}\n---\n{body.strip()}\n"
    return {f"{name}.md": StoreFile(text.encode(), mtime=WRITTEN.timestamp())}


def store_of(files: Files) -> Store:
    return Store(Snapshot(files), NOW, NOTES.classify)


def read_stores(folder: Path) -> dict[str, Store]:
    roots = sorted(path for path in folder.iterdir() if path.is_dir())
    return {root.name: store_of(read_folder(root, NOTES.scope).files) for root in roots}


def rows_in(table: Path, *columns: str) -> Iterator[list[str]]:
    """These columns of a tab-separated table. Lines that open with # are comments."""
    lines = [line for line in table.read_text("utf-8-sig").splitlines() if line[:1] != "#"]
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        if missing := [column for column in columns if not row.get(column)]:
            raise SystemExit(f"{table}: a row has no {missing[0]}")
        yield [row[column] for column in columns]
