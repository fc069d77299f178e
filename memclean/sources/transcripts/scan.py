"""Read a transcript once, parsing only the few lines that can matter."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from memclean.rules.feedback.subjects import Subjects
from memclean.sources.transcripts import records
from memclean.sources.transcripts.calls import NotePaths, note_calls
from memclean.sources.transcripts.digest import Digest
from memclean.sources.transcripts.directories import WorkingDirectories
from memclean.sources.transcripts.lines import JsonLines, Record, open_lines, record_in
from memclean.text.lazy_regex import lazy_regex

_HEAD = 1024
_EDGE = 4096
_LINES_TO_START = 1000
_PROGRESS_BYTES = 8 * 1024 * 1024
# A pattern is found quickly if it opens with a rare byte, which a quote in JSON is not.
_RESULT = lazy_regex(rb'_use_id"(?<="tool_use_id")')
_FILE_PATH = lazy_regex(rb'_path"(?<="file_path")')
_PERSONS_WORDS = lazy_regex(f'"(?:{records.REFUSAL}|{records.ANSWERS})'.encode())


class Scanner(Struct, frozen=True):
    """Reads transcripts into digests."""

    directories: WorkingDirectories
    paths: NotePaths
    subjects: Subjects

    def digest(
        self, path: str, status: os.stat_result, known: Digest | None, tell: Callable[[int], None]
    ) -> Digest:
        """`known` brought up to date, reading as little as possible. Raises OSError."""
        signature = [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        is_same = known is not None and known.signature == signature
        digest = known if known and (is_same or _only_grew(path, status, known)) else Digest()
        if digest.kept_for != self.subjects.key:
            self._choose_again(path, digest)
        if not is_same:
            with open_lines(path, streaming=True) as lines:
                self._scan(lines, digest, tell)
            digest.signature, digest.edges = signature, _edges(path, status.st_size)
            digest.conversation = digest.conversation or Path(path).stem.lower()
        return digest

    def _choose_again(self, path: str, digest: Digest) -> None:
        if digest.typed:
            with open_lines(path) as lines:
                said = ((at, records.typed_in(lines.record_at(at))) for at in digest.typed)
                digest.kept = [at for at, text in said if self.subjects.come_up_in(text)]
        digest.kept_for = self.subjects.key

    def _scan(self, lines: JsonLines, digest: Digest, tell: Callable[[int], None]) -> None:
        # The last line may have been half written, so it is read again.
        for offsets in (digest.typed, digest.kept):
            if offsets and offsets[-1] >= digest.scanned:
                offsets.pop()
        lines.skip_to(digest.scanned)
        line = self._open_conversation(lines, digest)
        if line is None:
            return
        next_report = lines.position + _PROGRESS_BYTES
        for line in lines:
            if self._may_matter(line, digest):
                self._take(line, lines.position - len(line), digest)
            if lines.position > next_report:
                tell(lines.position)
                next_report += _PROGRESS_BYTES
        digest.scanned = lines.position - (0 if line.endswith(b"\n") else len(line))
        digest.too_long += lines.too_long

    def _open_conversation(self, lines: JsonLines, digest: Digest) -> bytes | None:
        """Parse up to the first dated record. Returns the last line; None for a foreign file."""
        line = b""
        for count, line in enumerate(() if digest.started else lines):
            record = self._take(line, lines.position - len(line), digest)
            if records.is_history(record):
                break
            if "type" in record and ("sessionId" in record or "message" in record):
                digest.is_evidence = True
                digest.conversation = records.conversation_of(record)
                if when := records.time_of(record):
                    digest.started = when.isoformat()
                    break
            if count >= _LINES_TO_START:
                return line if digest.is_evidence else None
        return line

    def _may_matter(self, line: bytes, digest: Digest) -> bool:
        """Whether a line is worth parsing. Quotes in JSON strings are escaped, so marks suffice.

        Most bytes are tool results and replies, which usually say so near their start.
        """
        find = line.find
        if result := _RESULT.search(line):
            if _PERSONS_WORDS.search(line, 0, result.end() + 200):
                return True
            waiting = digest.unanswered
            return bool(waiting) and any(find(i.encode(errors="replace")) >= 0 for i in waiting)
        if path := _FILE_PATH.search(line):
            return self.paths.are_named_in(line, path.start() - len('"file'))
        if find(b'"assistant"', 0, _HEAD) >= 0:
            return False
        return find(b'"user"') >= 0 or find(b'"queue') >= 0 or find(b'"display"') >= 0

    def _take(self, line: bytes, offset: int, digest: Digest) -> Record:
        record = record_in(line)
        if not record:
            digest.broken += line.endswith(b"\n") and bool(line.strip())
        elif not records.is_history(record):
            note_calls(record, self.paths, digest)
        elif self.directories.holds(records.text_at(record, "project")):
            digest.is_evidence = True
        else:
            return record
        if text := records.typed_in(record):
            digest.typed.append(offset)
            if self.subjects.come_up_in(text):
                digest.kept.append(offset)
        return record


def _only_grew(path: str, status: os.stat_result, known: Digest) -> bool:
    size = known.signature[0]
    return status.st_size > size and _edges(path, size) == known.edges


def _edges(path: str, size: int) -> str:
    with open(path, "rb", buffering=0) as file:
        start = file.read(min(size, _EDGE))
        file.seek(max(size - _EDGE, 0))
        return hashlib.sha256(start + file.read(min(size, _EDGE))).hexdigest()[:16]
