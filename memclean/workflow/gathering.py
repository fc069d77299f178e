"""Gather the evidence for an audit."""

import os
import re

from msgspec import Struct
from msgspec.structs import replace

from memclean.edits.index.new_entries import INDEX_NAME
from memclean.history.history import History
from memclean.history.opinions import read_opinions
from memclean.history.vanished import is_emptied
from memclean.layouts.layout import Layout
from memclean.model.errors import Blocked
from memclean.model.evidence import Evidence, LayoutFacts, Progress, Stranded, Unavailable, Vanished
from memclean.model.machine import Location
from memclean.model.opinion import Opinions
from memclean.model.project import Project
from memclean.model.sessions import Sessions
from memclean.sources.discovery.given_path import checked, given_path
from memclean.sources.discovery.inventory import stranded_for
from memclean.sources.folder import read_folder
from memclean.sources.machine import LocalMachine
from memclean.sources.targets import check_targets
from memclean.store.age import without_repairs
from memclean.store.store import Store
from memclean.workflow.request import Request

_NO_PROJECT = "the project's folder was not found"


class Gatherer(Struct, frozen=True):
    """Gathers the evidence that the layout's rules can use, and no other.

    The readers of transcripts and of the project are large, and are imported only when needed.
    """

    request: Request
    location: Location
    layout: Layout
    history: History

    def everything(self, store: Store, progress: Progress) -> Evidence:
        stranded = self._stranded(store) if self._runs("stranded-store") else ()
        known = Evidence(stranded=stranded, never_loaded=self.location.stranded)
        try:
            if self._runs("files-vanished"):
                known = replace(known, vanished=self.history.vanished(store.snapshot))
            known = replace(known, stranded=tuple(map(self._unadopted, stranded)))
        except Blocked as error:
            # An audit needs no history, so a damaged one must not stop it.
            known = replace(known, unavailable=(Unavailable("history", str(error)),))
        return self.about_notes(store, known, progress)

    def about_notes(self, store: Store, known: Evidence, progress: Progress) -> Evidence:
        """Gather again the evidence that depends on what the notes say."""
        sessions = self._sessions(store, progress) if self._runs("feedback-contradicted") else None
        # A line is held against the code of its day, which transcripts help to tell.
        dates = Evidence(sessions if isinstance(sessions, Sessions) else None, layout=known.layout)
        dated = store.revised(evidence=dates)
        project = self._project(dated, progress) if self._runs("path-gone") else None
        gaps = [gap for gap in (sessions, project) if isinstance(gap, Unavailable)]
        gaps += [gap for gap in known.unavailable if gap.evidence == "history"]
        try:
            kept_ages = self.history.kept_ages(store.snapshot)
        except Blocked as error:
            kept_ages = {}
            gaps = list(dict.fromkeys([*gaps, Unavailable("history", str(error))]))
        if isinstance(project, Project):
            project = without_repairs(project, kept_ages)
            if project.no_history:
                gaps.append(Unavailable("git", project.no_history))
        evidence = replace(
            known,
            sessions=None if isinstance(sessions, Unavailable) else sessions,
            project=None if isinstance(project, Unavailable) else project,
            kept_ages=kept_ages,
            targets=check_targets(self.location, store) if self._runs("reference-missing") else {},
            layout=self.layout_facts(store),
            vanished=tuple(gone for gone in known.vanished if _is_still_lost(gone, store)),
            unavailable=tuple(gaps),
        )
        return self.with_opinions(evidence)

    def with_opinions(self, known: Evidence) -> Evidence:
        gaps = [gap for gap in known.unavailable if gap.evidence != "opinions"]
        try:
            opinions = read_opinions(self.history.state.opinions)
        except Blocked as error:
            opinions = Opinions()
            gaps.append(Unavailable("opinions", str(error)))
        return replace(known, opinions=opinions, unavailable=tuple(gaps))

    def layout_facts(self, store: Store) -> LayoutFacts:
        if self.layout.gather is None:
            return LayoutFacts()
        return self.layout.gather(LocalMachine(self.location.root), store.settings, store.now)

    def _runs(self, name: str) -> bool:
        return any(rule.name == name for rule in self.layout.rules)

    def _sessions(self, store: Store, progress: Progress) -> Sessions | Unavailable:
        if self.request.no_sessions:
            return Unavailable("sessions", "transcripts were left out on request")
        from memclean.sources.transcripts import read_sessions

        glob = self.request.sessions or os.environ.get("SESSION_HISTORY_GLOB") or None
        return read_sessions(self.location, store, glob and checked(glob, "The glob"), progress)

    def _project(self, store: Store, progress: Progress) -> Project | Unavailable:
        folder = self.location.project
        if folder is None or not os.path.isdir(folder):
            is_for_all = self.location.is_shared and folder is None
            why = "all projects share this store" if is_for_all else _NO_PROJECT
            return Unavailable("project", f"could not check paths: {why} (use --project)")
        from memclean.sources.project import read_project

        return read_project(folder.resolve(), self.location, store, progress)

    def _stranded(self, store: Store) -> tuple[Stranded, ...]:
        if self.request.adopt_from:
            sources = {given_path(self.request.adopt_from, "--adopt-from"): "you named it"}
        else:
            found = stranded_for(self.location, is_empty=not store.notes)
            sources = {source.root: source.stranded or "" for source in found}
        return tuple(
            Stranded(str(root), reason, read_folder(root, self.layout.scope))
            for root, reason in sources.items()
            if root != self.location.root
        )

    def _unadopted(self, stranded: Stranded) -> Stranded:
        """A stranded store without what was adopted once, even if that was edited since."""
        adoptions = [e for e in self.history.entries() if e.mechanism == "adopt" and not e.undone]
        copies = [
            (path, file)
            for entry in adoptions
            for path, file in self.history.snapshot_store.group(entry.id)[1].files.items()
            if path.lower() != "memory.md"
        ]
        adopted = {file.data for _, file in copies}
        # A copy whose links were rewritten still has its original's name and time.
        relinked = {(_unnumbered(path), file.mtime) for path, file in copies}
        files = {
            path: file
            for path, file in stranded.snapshot.files.items()
            if file.data not in adopted and (_unnumbered(path), file.mtime) not in relinked
        }
        # An index is adopted line by line, so only its age can tell that it has been.
        times = [e.when.timestamp() for e in adoptions if e.title.endswith(stranded.path)]
        if times and INDEX_NAME in files and (files[INDEX_NAME].mtime or 0) <= max(times):
            del files[INDEX_NAME]
        return replace(stranded, snapshot=replace(stranded.snapshot, files=files))


def _is_still_lost(gone: Vanished, store: Store) -> bool:
    present = store.snapshot.data(gone.path)
    return present is None or is_emptied(gone.file.data, present)


def _unnumbered(path: str) -> str:
    """A path without the number that a copy gets when its name is taken."""
    return re.sub(r"(?:-\d+)+(?=\.md$)", "", path)
