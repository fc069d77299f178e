"""Keep a store's digests between runs. The cache can be deleted at any time."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec.structs import asdict

import memclean
from memclean.model.snapshot import digest_of, short_digest
from memclean.sources.transcripts.digest import Call, Digest
from memclean.system.atomic import write_private
from memclean.system.folders import transcript_cache

VERSION = 1
_DECIDING_CODE = ("sources/transcripts", "rules/feedback", "store", "language", "text")
"""What a digest holds depends on these packages, which can change within one version."""


class DigestCache:
    """The digests of one store's transcripts.

    One file: a line with the version and a checksum, then JSON.
    """

    def __init__(self, store: Path, conditions: Sequence[str]) -> None:
        self._path = transcript_cache(store)
        self._conditions = short_digest(_code_digest(), *conditions)
        self._stored = b""

    def load(self) -> dict[str, Digest]:
        """The cached digests. Empty if the file is missing, damaged or out of date."""
        with suppress(OSError):
            self._stored = self._path.read_bytes() if self._path.is_file() else b""
        payload = self._stored.partition(b"\n")[2]
        if self._stored != self._sealed(payload):
            return {}
        digests = {path: Digest(**fields) for path, fields in json.loads(payload).items()}
        for digest in digests.values():
            digest.calls = {call_id: Call(*call) for call_id, call in digest.calls.items()}
        return digests

    def save(self, digests: Mapping[str, Digest]) -> None:
        """Write the digests. A failure is ignored, since it only costs time."""
        fields = {path: asdict(digest) for path, digest in digests.items()}
        data = self._sealed(json.dumps(fields, separators=(",", ":")).encode())
        if data != self._stored:
            with suppress(OSError):
                write_private(self._path, data)

    def _sealed(self, payload: bytes) -> bytes:
        seal = {"version": VERSION, "conditions": self._conditions, "sha256": digest_of(payload)}
        return json.dumps(seal).encode() + b"\n" + payload


@cache
def _code_digest() -> str:
    package = Path(memclean.__file__).parent
    files = sorted(path for part in _DECIDING_CODE for path in (package / part).rglob("*.py"))
    return short_digest(memclean.__version__, *(path.read_text("utf-8") for path in files))
