"""Read what the person typed, and when notes were used."""

import os
from collections.abc import Iterator, Mapping
from datetime import datetime

from memclean.model.evidence import Progress, Unavailable, no_progress
from memclean.model.machine import Location
from memclean.model.sessions import Sessions, TypedMessage
from memclean.rules.feedback.subjects import subjects_of
from memclean.sources.transcripts.cache import DigestCache
from memclean.sources.transcripts.calls import NotePaths, usage_of
from memclean.sources.transcripts.digest import Digest
from memclean.sources.transcripts.directories import WorkingDirectories
from memclean.sources.transcripts.find import transcripts_matching, transcripts_of
from memclean.sources.transcripts.lines import LONGEST_LINE
from memclean.sources.transcripts.messages import messages_in, once_each
from memclean.sources.transcripts.scan import Scanner
from memclean.store.store import Store
from memclean.system.atomic import cause_of
from memclean.text.wording import counted, listed

_STEP = "Reading transcripts"


def read_sessions(
    location: Location, store: Store, glob: str | None = None, progress: Progress = no_progress
) -> Sessions | Unavailable:
    """Read what the transcripts say about a store, or say why there are none."""
    directories = WorkingDirectories(location)
    paths = transcripts_matching(glob) if glob else transcripts_of(directories)
    reading = _Reading(Scanner(directories, NotePaths(location.root), store.derived(subjects_of)))
    if paths:
        cache = DigestCache(location.root, directories.identity)
        reading.read(paths, cache.load(), progress)
        cache.save(reading.digests)

    evidence = [digest for digest in reading.digests.values() if digest.is_evidence]
    if not evidence:
        return Unavailable("sessions", _why_none(list(reading.gaps()), glob, bool(paths)))
    return Sessions(
        transcripts=len(evidence),
        typed=once_each(reading.messages),
        usage=usage_of(evidence, store.documents),
        started=_starts(evidence),
        gaps=tuple(reading.gaps()),
    )


class _Reading:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._failures: list[str] = []
        self.digests: dict[str, Digest] = {}
        self.messages: list[TypedMessage] = []

    def read(self, paths: list[str], known: Mapping[str, Digest], progress: Progress) -> None:
        files = self._distinct(paths)
        done, total = 0, sum(status.st_size for status in files.values())

        def tell(position: int) -> None:
            progress(_STEP, min(done + position, total), total)

        for path, status in files.items():
            tell(0)
            try:
                digest = self._scanner.digest(path, status, known.get(path), tell)
                self.messages += messages_in(path, digest)
                self.digests[path] = digest
            except OSError as error:
                self._fail(path, error)
            done += status.st_size
        tell(0)

    def gaps(self) -> Iterator[str]:
        if self._failures:
            yield f"could not read {listed(self._failures)}"
        too_long = {path: digest.too_long for path, digest in self.digests.items()}
        broken = {path: digest.broken for path, digest in self.digests.items()}
        limit = f"over the limit of {LONGEST_LINE // 2**20} MiB"
        for counts, fault in ((too_long, limit), (broken, "of broken JSON")):
            if names := [os.path.basename(path) for path, count in counts.items() if count]:
                yield f"skipped {counted(sum(counts.values()), 'line')} {fault} in {listed(names)}"

    def _distinct(self, paths: list[str]) -> dict[str, os.stat_result]:
        """Each file once, with its status, though links may lead to it by several names."""
        files: dict[object, tuple[str, os.stat_result]] = {}
        for path in paths:
            try:
                status = os.stat(path)
                files.setdefault((status.st_dev, status.st_ino or path), (path, status))
            except OSError as error:
                self._fail(path, error)
        return dict(files.values())

    def _fail(self, path: str, error: OSError) -> None:
        self._failures.append(f"{os.path.basename(path)} ({cause_of(error)})")


def _starts(digests: list[Digest]) -> dict[str, datetime]:
    starts = [(datetime.fromisoformat(d.started), d.conversation) for d in digests if d.started]
    # Subagents share their conversation's id, and the earliest start is its own.
    return {conversation: when for when, conversation in sorted(starts, reverse=True)}


def _why_none(gaps: list[str], glob: str | None, has_files: bool) -> str:
    if gaps:
        return f"no transcript could be read: {'; '.join(gaps)}"
    if glob and has_files:
        return f"the files that match {glob} hold no conversation"
    return f"no file matches {glob}" if glob else "no transcript of this project was found"
