"""The store's log.md, which records every repair and every review."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC

from memclean.edits.offer import Offer
from memclean.model.finding import Finding
from memclean.store.draft import Draft
from memclean.store.sections import inserted_block
from memclean.store.store import Role, Store
from memclean.text.secrets import MASK
from memclean.text.visible import visible
from memclean.text.wording import listed

_FLAGS = {
    "stale-page": "stale",
    "over-ceiling": "over its ceiling, for consolidation",
    "unsourced-claim": "unsourced",
    "missing-identity": "without an identity",
    "duplicate-identity": "with a duplicate identity",
}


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


def finish(draft: Draft, _mechanism: str, title: str) -> None:
    """Log a group that has not written a more exact entry of its own."""
    paths = [change.path for change in draft.changes]
    if log_path(draft.store) not in paths:
        unnamed = [path for path in paths if path not in title]
        where = f" ({listed(unnamed, 10)})" if unnamed else ""
        write_entry(draft, [title[:1].lower() + title[1:] + where])


def offer_review_entry(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """It resolves nothing, so it names no findings."""
    if findings:
        title = "Log this review, with what it flagged"
    else:
        title = "Log that this review found the memory clean"
    yield Offer("log-review", title, (), lambda draft, _: write_entry(draft, _summary(findings)))


def _summary(findings: Sequence[Finding]) -> list[str]:
    if not findings:
        return ["checked: the memory is clean"]
    if flagged := [finding for finding in findings if finding.rule in _FLAGS]:
        return [_flag(finding) for finding in flagged]
    counts = Counter(finding.rule for finding in findings)
    still_open = ", ".join(f"{count} {rule}" for rule, count in counts.items())
    return [f"checked: no page flagged; still open: {still_open}"]


def _flag(finding: Finding) -> str:
    """Its `data` holds facts that, unlike its message, do not change with the clock."""
    facts = f" ({finding.data})" if finding.data else ""
    return f"flagged {finding.path} {_FLAGS[finding.rule]}{facts}"
