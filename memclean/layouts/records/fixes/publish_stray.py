"""publish-stray: give the only copy of a session its place among the records."""

import json
import re
from collections.abc import Sequence
from datetime import UTC

from memclean.edits.offer import Offer
from memclean.layouts.records.facts import facts_of
from memclean.layouts.records.file_format import LEDGER, REQUIRED_KEYS, session_id
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.store import Store
from memclean.text.wording import listed

_PRIVATE = 0o600
_LONGEST_NAME_PART = 80


def publish_offer(store: Store, finding: Finding) -> Offer:
    session = _name_part(session_id(store.documents[finding.path]))
    return Offer("publish-stray", f"Publish session {session}", (finding,), _publish)


def _publish(draft: Draft, ticked: Sequence[Finding]) -> None:
    temp = draft.document(ticked[0].path)
    now = draft.store.now.astimezone(UTC)
    in_name, in_ledger = now.strftime("%Y%m%dT%H%M%SZ"), now.strftime("%Y-%m-%dT%H:%M:%SZ")
    draft.stamps += [in_name, in_ledger]
    path = _record_path(draft.store, temp, in_name)
    draft.create(path, temp.file.data, _PRIVATE)
    _log(
        draft,
        ts=in_ledger,
        event="session.recovered",
        session_id=session_id(temp),
        reason=f"memclean published the stranded temp file {temp.path}",
        session_path=path,
    )
    draft.delete(temp.path)
    draft.remarks.append("The record gets the temp file's exact bytes; nothing is lost.")
    if lacking := [key for key in REQUIRED_KEYS if not temp.field(key)]:
        draft.remarks.append(f"It lacks {listed(lacking, 6)}, which Majordomus requires.")


def _record_path(store: Store, temp: Document, stamp: str) -> str:
    """Name the record as Majordomus would, with a digest in place of its random digits."""
    facts = facts_of(store)
    parts = (session_id(temp), facts.branch or "DETACHED", (facts.head or "NONE")[:7])
    name = "--".join([stamp, *map(_name_part, parts), temp.file.digest[:16]])
    return f"{facts.places.sessions}/{name}.md"


def _name_part(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9._-]", "-", text[:_LONGEST_NAME_PART])


def _log(draft: Draft, **event: str) -> None:
    line = json.dumps(event, ensure_ascii=False, separators=(",", ":")) + "\n"
    if draft.store.snapshot.is_unread(LEDGER):
        raise Refused(f"{LEDGER} was not read, so no line can be added to it")
    if not draft.exists(LEDGER):
        draft.create(LEDGER, line.encode("utf-8", "backslashreplace"), _PRIVATE)
        return
    ledger = draft.document(LEDGER)
    # The crash that stranded the temp file may have cut the ledger's last line short, too.
    gap = "\n" if ledger.source and not ledger.source.endswith("\n") else ""
    draft.write_bytes(LEDGER, ledger.decoded.respell(ledger.source + gap + line))
