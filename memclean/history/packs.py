"""Read and write the pack files in which git keeps objects."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from dulwich.errors import ChecksumMismatch
from dulwich.object_format import SHA1
from dulwich.objects import ObjectID, ShaFile
from dulwich.pack import (
    Pack,
    PackChunkGenerator,
    PackFileDisappeared,
    full_unpacked_object,
    write_pack_index,
)

from memclean.system.atomic import write_private


class Packs:
    """The objects in a folder of packs.

    One pack is open at a time. dulwich's own store keeps all open, at up to four descriptors
    each, and a history can have a hundred packs where macOS allows 256 descriptors.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._open: Pack | None = None
        self._homes = self._scan()

    def __contains__(self, object_id: ObjectID) -> bool:
        return object_id in self._homes

    def __getitem__(self, object_id: ObjectID) -> ShaFile:
        """Return the object, checked against its id."""
        try:
            return self._read(object_id)
        except (KeyError, PackFileDisappeared):
            # Readers take no lock, so a writer may just have moved it to a new pack.
            self._homes = self._scan()
            return self._read(object_id)

    def in_reading_order(self, ids: Iterable[ObjectID]) -> list[ObjectID]:
        """Sort ids so that each pack is opened once."""
        return sorted(ids, key=lambda object_id: (id(self._homes.get(object_id)), object_id))

    def close(self) -> None:
        if self._open is not None:
            self._open.close()

    def _read(self, object_id: ObjectID) -> ShaFile:
        if (pack := self._homes[object_id]) is not self._open:
            self.close()
            self._open = pack
        return ShaFile.from_raw_string(*pack.get_raw(object_id), verify_sha=object_id)

    def _scan(self) -> dict[ObjectID, Pack]:
        """Find each object's pack. One that is cut short holds nothing, so none is relied on."""
        homes: dict[ObjectID, Pack] = {}
        for index in sorted(self._folder.glob("pack-*.idx")):
            with (
                suppress(AssertionError, ChecksumMismatch, PackFileDisappeared),
                Pack(str(index.with_suffix("")), object_format=SHA1) as pack,
            ):
                pack.check_length_and_checksum()
                homes.update(dict.fromkeys(pack, pack))
        return homes


def write_pack(folder: Path, objects: Iterable[ShaFile], count: int) -> list[Path]:
    """Write a synced pack and its index, without which it does not count. Return both."""
    if not count:
        return []
    pack = folder / f"pack-{secrets.token_hex(20)}.pack"
    chunks = PackChunkGenerator(SHA1, count, map(full_unpacked_object, objects), None, 1)
    write_private(pack, chunks)
    entries = sorted((name, offset, crc) for name, (offset, crc) in chunks.entries.items())
    write_pack_index(index := BytesIO(), entries, chunks.sha1digest(), version=2)
    write_private(pack.with_suffix(".idx"), index.getvalue())
    return [pack, pack.with_suffix(".idx")]
