"""rebuild-state: back the state file up, and recover it from the disk."""

from collections.abc import Iterator, Sequence

from memclean.edits.offer import Offer
from memclean.layouts.state.backups import newest_sound_backup, write_backup
from memclean.layouts.state.facts import NOTHING_FOUND, StateFacts, facts_of
from memclean.layouts.state.file_format import NO_VERSION, STATE_FILE, stamp
from memclean.layouts.state.fixes.body import body_splices
from memclean.layouts.state.fixes.head import recovered_head
from memclean.layouts.state.fixes.rows import Rows, corrected, rescanned, written_rows
from memclean.layouts.state.options import FORCE
from memclean.layouts.state.outline import outline_of
from memclean.layouts.state.rules.damage import DAMAGE_RULES, HEAD_RULES
from memclean.layouts.state.validate import validate, wants_rebuild
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.store.draft import Draft
from memclean.store.store import Store
from memclean.text.splice import Splice, spliced
from memclean.text.wording import clipped, counted, listed


def offer_rebuild(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    names = {rule.name for rule in DAMAGE_RULES}
    damage = tuple(finding for finding in findings if finding.rule in names)
    if wants_rebuild(store) and (damage or FORCE.value(store.settings)):
        yield Offer("rebuild-state", f"Back up and rebuild {STATE_FILE}", damage, _rebuild)


def _rebuild(draft: Draft, _ticked: Sequence[Finding]) -> None:
    store, document = draft.store, draft.document(STATE_FILE)
    validation, facts, now = document.derived(validate), facts_of(store), stamp(store.now)
    draft.stamps.append(now)
    is_wreck = validation.has("state-empty")
    source = "" if is_wreck else document.source.removesuffix("\n") + "\n"
    lost: list[str] = []
    if is_wreck or validation.has(*(rule.name for rule in HEAD_RULES)):
        head, lost = recovered_head(document, validation, now)
        source = spliced(source, [Splice(0, 0 if is_wreck else validation.outline.head_end, head)])
    written = written_rows(validation.outline)
    only_values = {fault.rule for fault in validation.faults} == {"value-invalid"}
    keeps_rows = only_values and not FORCE.value(store.settings)
    rows = (corrected if keeps_rows else rescanned)(written, facts)
    source = source.replace("\0", "")
    source = spliced(source, body_splices(source, outline_of(source), rows, now))
    if is_wreck or document.decoded.is_binary:
        draft.write_bytes(STATE_FILE, source.encode("utf-8", "replace"))
    else:
        draft.write(STATE_FILE, source)
    if not draft.changes:
        raise Refused("the file already says what is on the disk")
    backup = write_backup(draft)
    draft.remarks += _account(written, rows, lost, facts)
    draft.remarks.append(f"The file as it is now is kept as {backup}.")
    if lost and (sound := newest_sound_backup(store)):
        draft.remarks.append(f"{sound} is sound, and may hold what was lost.")


def _account(written: Rows, rows: Rows, lost: list[str], facts: StateFacts) -> Iterator[str]:
    new = {*rows.clis, *rows.skills}
    kept = len(new & {*written.clis, *written.skills})
    yield f"Recovered: {counted(len(rows.clis), 'CLI')} and {counted(len(rows.skills), 'skill')}."
    yield f"Rows: {kept:,} kept as they were, {len(new) - kept:,} corrected or taken from the disk."
    yield f"Lost: {'; '.join([*lost, *_losses(written, rows)]) or 'nothing that could be read'}."
    if not facts.clis:
        yield NOTHING_FOUND
    if facts.misnamed:
        yield f"Left out, since the registry cannot hold such names: {listed(facts.misnamed)}."


def _losses(written: Rows, rows: Rows) -> Iterator[str]:
    gone_clis = {row.name for row in written.clis} - {row.name for row in rows.clis}
    gone_skills = {row.name for row in written.skills} - {row.name for row in rows.skills}
    for kind, gone in (("CLI", gone_clis), ("skill", gone_skills)):
        if gone:
            names = listed([clipped(name, 40) for name in sorted(gone)], 6)
            yield f"the {kind} {'row' if len(gone) == 1 else 'rows'} {names}"
    had_version = {cli.name for cli in written.clis if cli.version != NO_VERSION}
    could_have = (cli for cli in rows.clis if cli.method == "PATH" or cli.name in had_version)
    if unknown := [cli.name for cli in could_have if cli.version == NO_VERSION]:
        yield f"the version of {listed(unknown, 7)} (--cli-versions asks each CLI on PATH)"
    known = {(skill.name, skill.created) for skill in written.skills}
    if guessed := sum((skill.name, skill.created) not in known for skill in rows.skills):
        yield f"the creation time of {counted(guessed, 'skill')} (now taken from SKILL.md)"
