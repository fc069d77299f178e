"""The work on one store: its current audit, and what was decided so far."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from memclean.advisor.findings import with_newer
from memclean.advisor.parts import mended_digests
from memclean.audit.run import run_audit
from memclean.audit.topics_after import with_topics_carried
from memclean.config.config_file import team_file
from memclean.history.history import History
from memclean.history.opinions import read_opinions, write_opinions
from memclean.history.seen import Seen, Unseen, Versions
from memclean.model.errors import Blocked, Refused
from memclean.model.evidence import Progress, no_progress
from memclean.model.finding import Finding
from memclean.model.group import RepairGroup
from memclean.model.machine import Location
from memclean.model.settings import Keep, Settings
from memclean.model.snapshot import Snapshot
from memclean.sources.discovery.given_path import given_path
from memclean.sources.discovery.locate import layout_of
from memclean.sources.folder import consolidating, read_folder
from memclean.store.index_load import Load, load_of
from memclean.store.store import Store
from memclean.text.wording import counted, listed
from memclean.workflow.gathering import Gatherer
from memclean.workflow.preview import Preview, Proposal
from memclean.workflow.remembered import Remembered
from memclean.workflow.request import Request
from memclean.workflow.secrets import conceal_secrets_in, conceal_secrets_of
from memclean.workflow.verdict import Verdict, verdict_of
from memclean.writer.writer import Failed, Stale, Writer

_REPLANS = 3


class Decision(Struct, frozen=True):
    """A group that a person confirmed or declined."""

    group: RepairGroup
    confirmed: bool
    applied: bool = False
    findings: tuple[Finding, ...] = ()
    """What led to it."""


class Workflow:
    """The work on one store: audit, preview, confirm and audit again.

    Not thread-safe, but `audit` is immutable and may be read from anywhere.
    """

    def __init__(
        self,
        request: Request,
        *,
        may_write: bool,
        progress: Progress = no_progress,
        at: Location | None = None,
    ) -> None:
        """Read and audit the store. Raises `Blocked` if that cannot even start."""
        self.request = request
        self.location, self.layout = (at, layout_of(at)) if at else request.locate()
        self.history = History(self.location.root)
        self.snapshot_id: str | None = None
        self.decisions: list[Decision] = []
        self.kept: list[Keep] = []
        self.failure: str | None = None
        """Once set, nothing more is written."""
        self.rollback: Failed | None = None
        self._seen = Seen(self.history)
        self._compared: tuple[Snapshot | None, Unseen | None] | None = None
        self._writer = Writer(self.location.root, self.history)
        self._recovery = self._writer.recover() if may_write else self._unfinished()
        self.remembered = self._remembered()
        snapshot = read_folder(self.location.root, self.layout.scope, progress=progress)
        store = self.layout.store_of(snapshot, request.clock(), settings=self._settings())
        conceal_secrets_of(store.documents.values())
        store = store.revised(evidence=self._gatherer.everything(store, progress))
        self.first_audit = self.audit = run_audit(store, self.layout, progress)

    @property
    def store(self) -> Store:
        return self.audit.store

    @property
    def verdict(self) -> Verdict:
        counting = replace(self.audit, findings=self.new_findings)
        return verdict_of(counting, self.failure, self.request.no_sessions)

    @property
    def new_findings(self) -> tuple[Finding, ...]:
        """The open findings that the baseline lacks: without a baseline, all of them."""
        return tuple(f for f in self.audit.findings if not self.request.is_in_baseline(f))

    @property
    def load(self) -> Load | None:
        """How much of the index loads. None without a load limit or an index."""
        return load_of(self.store) if self.layout.has_load_limit else None

    @property
    def applied_paths(self) -> list[str]:
        applied = (decision.group for decision in self.decisions if decision.applied)
        return sorted({path for group in applied for path in group.paths})

    @property
    def unseen(self) -> Unseen | None:
        """What others did since the last review or saved report. None if there was none."""
        try:
            return self._compare()
        except Blocked:
            # An audit needs no history. A review says what is wrong when it takes its snapshot.
            return None

    def know(self, versions: Versions) -> None:
        """Remember that the person has seen these versions of files."""
        self._seen.know(versions, self.store.snapshot)
        self._compared = self._compared and (None, self._compared[1])

    def notices(self) -> list[str]:
        """What a person should know that is no finding."""
        facts = self.store.evidence.layout
        notices = [*self._recovery, *self.cautions(), facts.read_only, *facts.notices]
        notices += [self.store.settings.unheeded, self._baseline_notice(), self._others_notice()]
        sessions = self.store.evidence.sessions
        notices += [f"Transcripts: {gap}." for gap in (sessions.gaps if sessions else ())]
        return list(dict.fromkeys(filter(None, notices)))

    def _others_notice(self) -> str | None:
        if not (others := list(dict.fromkeys(str(at.kept_by) for at in self.location.others))):
            return None
        return f"This project has further memory in {listed(others, 9)}: see `memclean stores`."

    def _baseline_notice(self) -> str | None:
        if self.request.baseline is None:
            return None
        new = [f"{finding.rule} in {finding.path}" for finding in self.new_findings]
        known = counted(len(self.audit.findings) - len(new), "finding")
        return f"Not counted: {known} of the baseline. New: {listed(new, 20) or 'none'}."

    def cautions(self) -> list[str]:
        """What a person should know before each confirmation."""
        busy = consolidating(self.location.root, self.request.clock())
        return list(filter(None, [busy, self.location.caution]))

    def take_snapshot(self, for_report: bool = False) -> None:
        """Snapshot the store. If that fails, the review is blocked and writes nothing."""
        try:
            unseen = self._compare()
            record = self.history.take(self.store.snapshot, "review", self.request.clock())
            self._seen.move_to(record, unseen, for_report)
            self.snapshot_id = record.id
        except Blocked as error:
            self.failure = str(error)

    def stop(self, cause: Exception) -> None:
        """Block the review. The first cause is the one that is reported."""
        self.failure = self.failure or str(cause)

    def prune(self) -> int:
        """Start the history afresh from the store as it is. Returns how many snapshots went.

        The opinions that still stand are kept, since they quote only what the store still says.
        """
        opinions = self.store.evidence.opinions
        standing = with_newer(self.store, opinions.given, (), ())
        dropped = self.history.prune(0)
        if standing:
            with self.history.state.held():
                write_opinions(self.history.state.opinions, replace(opinions, given=standing))
        self._compared = None
        self.take_snapshot()
        evidence = self._gatherer.with_opinions(replace(self.store.evidence, vanished=()))
        self._audit(self.store.revised(evidence=evidence))
        return len(dropped)

    def refresh(self) -> list[str]:
        """Audit again if the store changed behind our back. Returns the paths that did."""
        snapshot = self._read()
        changed = _changed_paths(self.store.snapshot, snapshot)
        if changed:
            store = self.store.revised(snapshot=snapshot, now=self.request.clock())
            self._audit(store.revised(evidence=self._gatherer.everything(store, no_progress)))
            return changed
        evidence = replace(self.store.evidence, layout=self._gatherer.layout_facts(self.store))
        if (evidence := self._gatherer.with_opinions(evidence)) != self.store.evidence:
            self._audit(self.store.revised(evidence=evidence))
        return changed

    def refresh_evidence(self) -> bool:
        """Audit again if the project or the transcripts changed. Returns whether they did."""
        store = self._with_fresh_evidence(self.store)
        if differs := store is not self.store:
            self._audit(store)
        return differs

    def reconsider(self, request: Request | None = None) -> None:
        """Audit again, with the decisions as they now stand and perhaps other options."""
        self.request = request or self.request
        store = self.store.revised(settings=self._settings())
        self._audit(self._with_fresh_evidence(store) if request else store)

    def check_writable(self) -> None:
        if reason := self.failure or self.audit.why_no_repairs:
            raise Refused(reason)

    def preview(self, proposal: Proposal) -> Preview:
        """Plan a group to show. Raises `Refused` with the reason why there is none."""
        return Preview(proposal(self.audit), self.audit, proposal)

    def decline(self, preview: Preview) -> None:
        self._record(preview.group, confirmed=False, applied=False)

    def confirm(self, preview: Preview) -> Preview | None:
        """Apply the group, or return what it has become if the store changed under it.

        Raises `Refused` if it cannot be applied now, and `Blocked` if the review must stop.
        """
        for _ in range(_REPLANS):
            self.refresh()
            self.check_writable()
            current = preview if preview.audit is self.audit else self.preview(preview.proposal)
            if current.group.id != preview.group.id:
                return current
            if self._apply(current.group):
                return None
        raise Refused(f"{listed(preview.group.paths)} keeps changing; try again when it is quiet")

    def _apply(self, group: RepairGroup) -> bool:
        store = self.store
        locks = store.evidence.layout.locks
        result = self._writer.apply(group, store.snapshot, self.request.clock(), locks)
        if isinstance(result, Stale):
            return False
        failed = result if isinstance(result, Failed) else None
        self._record(group, confirmed=True, applied=not failed)
        if failed:
            self.rollback, self.failure = failed, _failure_message(group, failed)
        after = store.revised(snapshot=self._read())
        if not failed:
            self._remember_mended(store, after)
        after = self._with_fresh_evidence(after)
        self._audit(after if failed else self._with_topics_remembered(group, after))
        if self.failure:
            raise Blocked(self.failure)
        return True

    def _remember_mended(self, before: Store, after: Store) -> None:
        """A note that an advisor has read still counts as read after the group."""
        if (mended := mended_digests(before, after)) != before.evidence.opinions.mended:
            state = self.history.state
            # The repair is made, and must not be reported as refused for this.
            with suppress(Blocked, Refused), state.held():
                write_opinions(
                    state.opinions, replace(read_opinions(state.opinions), mended=mended)
                )

    def _with_topics_remembered(self, group: RepairGroup, after: Store) -> Store:
        """Keep the repair from bringing up topics, new or old, in this run or the next."""
        old, after = after.settings, with_topics_carried(self.audit, group, after)
        if (new := after.settings) != old:
            renewed = [keep for id, keep in new.keeps.items() if keep != old.keeps.get(id)]
            # The repair is made, and must not be reported as refused for this.
            with suppress(Blocked, Refused):
                self.remembered.set_topics(dict(new.topics), renewed)
        return after

    def _compare(self) -> Unseen | None:
        live = self.store.snapshot
        if self._compared and self._compared[0] is live:
            return self._compared[1]
        unseen = self._seen.unseen(live)
        if unseen:
            conceal_secrets_in(Snapshot({p: file for p, file in unseen.known.items() if file}))
        if unseen and self._compared:
            # This review's own snapshot is not "the last review".
            earlier = self._compared[1] or (unseen if unseen.known else None)
            unseen = earlier and replace(earlier, known=unseen.known)
        self._compared = live, unseen
        return unseen

    def _unfinished(self) -> list[str]:
        try:
            return [self._writer.unfinished() or ""]
        except Blocked as error:
            return [str(error)]

    def _record(self, group: RepairGroup, confirmed: bool, applied: bool) -> None:
        ids = set(group.findings)
        findings = tuple(finding for finding in self.audit.findings if finding.id in ids)
        self.decisions.append(Decision(group, confirmed, applied, findings))

    def _audit(self, store: Store) -> None:
        conceal_secrets_of(store.documents.values())
        self.audit = run_audit(store, self.layout)

    def _read(self) -> Snapshot:
        return read_folder(self.location.root, self.layout.scope, self.store.snapshot)

    def _with_fresh_evidence(self, store: Store) -> Store:
        evidence = self._gatherer.about_notes(store, store.evidence, no_progress)
        # Rules reuse their results for as long as the evidence is the same object.
        return store if evidence == store.evidence else store.revised(evidence=evidence)

    @property
    def _gatherer(self) -> Gatherer:
        return Gatherer(self.request, self.location, self.layout, self.history)

    def _settings(self) -> Settings:
        return self.request.overriding(self.remembered.settings())

    def _remembered(self) -> Remembered:
        named = self.request.config
        file: Path | None = given_path(named, "--config") if named else team_file(self.location)
        root = self.location.root
        inside = file is not None and file.parent == root and self.layout.scope.reads(file.name)
        return Remembered(
            self.history,
            file,
            can_share=file is not None and not inside,
            may_silence_secrets=bool(named) or file is None or root.is_relative_to(file.parent),
        )


def _changed_paths(old: Snapshot, new: Snapshot) -> list[str]:
    paths = {path for path in {*old.files, *new.files} if old.data(path) != new.data(path)}
    return sorted(paths | (old.skipped.keys() ^ new.skipped.keys()))


def _failure_message(group: RepairGroup, failed: Failed) -> str:
    start = f"“{group.title}” failed. {failed.reason}"
    if failed.uncertain:
        return f"{start} These files may have changed: {', '.join(failed.uncertain)}."
    return f"{start} Its files are as they were, and nothing more will be written."
