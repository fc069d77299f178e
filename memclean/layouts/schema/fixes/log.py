"""The store's log.md, which records every repair and every review."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC
from typing import NamedTuple

from memclean.edits.offer import Offer
from memclean.model.finding import Finding
from memclean.model.snapshot import StoreFile
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.fields import faults_of
from memclean.store.sections import inserted_block
from memclean.store.store import Role, Store
from memclean.text.frontmatter.faults import mended
from memclean.text.secrets import MASK
from memclean.text.visible import visible
from memclean.text.wording import listed


class Flag(NamedTuple):
    """What the log says of a finding's page. Unlike a message, it does not follow the clock."""

    words: str


def log_path(store: Store) -> str:
    logs = (log.path for log in store.having(Role.LOG) if log.path.lower() == "log.md")
    return next(logs, "log.md")


def write_entry(draft: Draft, lines: Iterable[str]) -> None:
    stamp = draft.store.now.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    bullets = "".join(f"- {visible(line).replace(MASK, '*')}\n" for line in lines)
    entry = f"## [{stamp}] repair\n{bullets}"
    path = log_path(draft.store)
    draft.stamps.append(stamp)
    draft.appended[path] = entry
    if draft.exists(path):
        text = draft.document(path).source
        draft.splice(path, [inserted_block(text, len(text), entry)])
    else:
        draft.create(path, entry.encode())


def finish(draft: Draft, mechanism: str, title: str) -> None:
    """Log a group that has not written a more exact entry of its own."""
    paths = [change.path for change in draft.changes]
    if mechanism == "fix-frontmatter":
        write_entry(draft, [line for path in paths for line in _header_changes(draft, path)])
    elif log_path(draft.store) not in paths:
        unnamed = [path for path in paths if path not in title]
        where = f" ({listed(unnamed, 10)})" if unnamed else ""
        write_entry(draft, [title[:1].lower() + title[1:] + where])


def _header_changes(draft: Draft, path: str) -> Iterator[str]:
    """Say what fix-frontmatter did to a page."""
    old, after = draft.store.documents[path], draft.document(path)
    if is_mended := len(faults_of(after)) < len(faults_of(old)):
        yield f"mended the YAML of {path}"
    before = (
        Document(path, StoreFile(mended(old.source).encode("utf-8", "replace")))
        if is_mended
        else old
    )
    fields = after.header.fields if after.header else ()
    keys = dict.fromkeys(field.key.lower() for field in fields)
    if values := [f"{k} to {after.field(k)}" for k in keys if before.field(k) != after.field(k)]:
        yield f"set {listed(values, len(values))} on {path}, from the page itself"


def offer_review_entry(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """Offer to log the review. That resolves nothing, so the offer names no findings."""
    if findings:
        title = "Log this review, with what it flagged"
    else:
        title = "Log that this review found the memory clean"
    yield Offer("log-review", title, (), lambda draft, _: write_entry(draft, _summary(findings)))


def _summary(findings: Sequence[Finding]) -> list[str]:
    if not findings:
        return ["checked: the memory is clean"]
    if flags := [f"flagged {f.path} {f.data.words}" for f in findings if isinstance(f.data, Flag)]:
        return flags
    counts = Counter(finding.rule for finding in findings)
    still_open = ", ".join(f"{count} {rule}" for rule, count in counts.items())
    return [f"checked: no page flagged; still open: {still_open}"]
