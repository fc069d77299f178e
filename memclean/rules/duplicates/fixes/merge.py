"""Make one note of two, and account for every line of the one that goes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import filterfalse, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from memclean.edits.inbound_links import is_listed
from memclean.edits.index.hook_lines import hook_in, line_for
from memclean.edits.index.new_entries import add_entries
from memclean.edits.offer import Offer
from memclean.edits.removal import archive_offer, supersede
from memclean.language.similarity.words import plain_words
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.model.group import Fate, Quoting
from memclean.model.passage import Topic
from memclean.rules.duplicates.fixes.dropped_lines import dropped_entries, dropped_lines
from memclean.rules.duplicates.fixes.merged_text import combined
from memclean.rules.duplicates.scope import summary_of, telling_words
from memclean.store.age import Dated, age_of
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import entries_of
from memclean.store.links.graph import graph_of
from memclean.store.status import retirement_of
from memclean.store.store import INDEX_ROLES, Store
from memclean.text.wording import listed

_BOOKKEEPING = {"name", "type", "metadata", "node_type", "originSessionId", "created", "modified"}
# More than this in one preview could not be read.
_MOST_AT_ONCE = 20
# What Qwen Code, Letta, Hermes, OpenClaw or Gemini loads in every conversation.
_ALWAYS_LOADED = ("pinned/", "system/", "MEMORY.md", "USER.md", "GEMINI.md")


class Twins(NamedTuple):
    """A finding's data: the notes whose body is exactly that of the finding's own note."""

    paths: tuple[str, ...]


def offer_merge(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """Keep left, keep right and combine, for each pair.

    Only keeping the newer note may be preselected, and only if it says all that the older does.
    Combining never is: what the newer note lacks may have been taken out because it is wrong.
    """
    for finding in findings:
        left, right = finding.path, finding.related[0]
        twins = finding.data.paths if isinstance(finding.data, Twins) else ()
        others = [path for path in twins[1:_MOST_AT_ONCE] if not is_protected(path)]
        for keep, drop, choice in ((left, right, "keep left"), (right, left, "keep right")):
            if _may_give_way(store, drop, keep):
                offer = _offer(keep, (drop, *others), [finding], choice)
                is_safe = not finding.is_lead and _supersedes(store, keep, [drop, *others])
                is_default = is_safe and all(_says_all(store, keep, d) for d in (drop, *others))
                yield replace(offer, is_default=is_default)
        is_right_newer = _may_give_way(store, left, right) and _supersedes(store, right, [left])
        if is_right_newer or not _may_give_way(store, right, left):
            left, right = right, left
        # The app lists no offers for a topic, so its notes need not be tried beforehand.
        may_combine = not twins and _may_give_way(store, right, left)
        if may_combine and (isinstance(finding.data, Topic) or _combination(store, left, right)):
            yield replace(_combine_offer(left, right, finding), is_default=False)


def offer_archive_either(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """Archive one side of a finding. None of these is preselected."""
    sides: dict[str, list[Finding]] = {}
    for finding in findings:
        for path in filterfalse(is_protected, finding.sides):
            sides.setdefault(path, []).append(finding)
    return (replace(archive_offer(path, some), is_default=False) for path, some in sides.items())


def is_newer(new: Dated | None, old: Dated | None) -> bool:
    """Whether both dates are known, and the first is clearly the later."""
    if not new or not old:
        return False
    # A checkout or a copy gives all files nearly the same time.
    return (new.when - old.latest).total_seconds() > (0 if new.certain and old.certain else 60)


def _supersedes(store: Store, keep: str, drops: Sequence[str]) -> bool:
    new, *olds = (age_of(store, store.documents[path]).changed for path in (keep, *drops))
    # An uncertain date may stand for any earlier one, so it cannot outrank a certain one.
    return all(new and old and is_newer(new, old) and new.certain >= old.certain for old in olds)


def _says_all(store: Store, keep: str, drop: str) -> bool:
    """Whether `keep` has the other's body, and every word of its name, description and hook."""
    ours, theirs = store.documents[keep], store.documents[drop]
    if _combination(store, keep, drop) != ours.source:
        return False
    known = telling_words(f"{summary_of(store, ours)}\n{ours.body}")
    return telling_words(summary_of(store, theirs)) <= known


def is_protected(path: str) -> bool:
    return path.startswith(_ALWAYS_LOADED)


def _may_give_way(store: Store, drop: str, keep: str) -> bool:
    """A live note never gives way to a retired one."""
    drop_retired, keep_retired = (retirement_of(store, store.documents[p]) for p in (drop, keep))
    return not is_protected(drop) and bool(drop_retired or not keep_retired)


def _combination(store: Store, keep: str, drop: str) -> str | None:
    return _combined_or_none(store.documents[keep], store.documents[drop])


@lru_cache(maxsize=256)
def _combined_or_none(keep: Document, drop: Document) -> str | None:
    try:
        return combined(keep, drop)
    except Refused:
        return None


def _offer(keep: str, drops: Sequence[str], findings: Sequence[Finding], choice: str) -> Offer:
    def plan(draft: Draft, _: Sequence[Finding]) -> None:
        # The entry that it would take over describes another note.
        needs_entry = draft.document(keep) in draft.store.notes and not is_listed(draft, keep)
        if needs_entry and any(is_listed(draft, drop) for drop in _unlike(draft, keep, drops)):
            add_entries(draft, [keep])
        merge_notes(draft, keep, drops, None)

    return Offer("merge", f"Keep {keep} and archive {listed(drops)}", tuple(findings), plan, choice)


def _combine_offer(keep: str, drop: str, finding: Finding) -> Offer:
    def plan(draft: Draft, _: Sequence[Finding]) -> None:
        merge_notes(draft, keep, [drop], combined(draft.document(keep), draft.document(drop)))

    return Offer("merge", f"Combine {drop} into {keep} and archive it", (finding,), plan, "combine")


def _unlike(draft: Draft, keep: str, drops: Sequence[str]) -> list[str]:
    """The notes of whose wording `keep`, as the draft has it, lacks more than half."""

    def wording(path: str) -> set[tuple[str, str]]:
        # Pairs, because a long note has most single words by chance.
        return set(pairwise(("", *plain_words(draft.document(path).body))))

    kept = wording(keep)
    return [path for path in drops if len((own := wording(path)) - kept) > len(own & kept)]


def merge_notes(
    draft: Draft, keep: str, drops: Sequence[str], text: str | None, hook_advice: str | None = ""
) -> None:
    """Archive `drops` in favour of `keep`, which gets `text`, and list every line that goes.

    `hook_advice` tells the person how to write the hook, should it lack what another said.
    It is None once they have written it: what they left out is then their choice.
    """
    if keep in drops:
        raise Refused("a note cannot be merged into itself")
    before = [draft.document(path) for path in (keep, *drops)]
    if text is not None:
        if not text.strip():
            raise Refused("the merged note is empty")
        draft.write(keep, text)
    dropped = dropped_lines(draft.document(keep).source, *before)
    draft.rely_on(keep)
    draft.remarks.append(f"{keep} would supersede {listed(drops, _MOST_AT_ONCE)}.")
    supersede(draft, drops, keep, _unlike(draft, keep, drops))
    if hook_advice is not None and (lost := list(_lost_hooks(draft, keep, drops))):
        draft.remarks += filter(None, [*lost, hook_advice])
    for index in draft.store.having(*INDEX_ROLES):
        if draft.exists(index.path) and draft.document(index.path) is not index:
            dropped += dropped_entries(draft.document(index.path).source, index)
    draft.remarks += [
        Quoting(f"Dropped {path}:{line}: {shown}", Fate.DROPPED, path)
        for path, line, shown in dropped
        if not _is_bookkeeping(draft.store.documents.get(path), line, shown)
    ]
    if not dropped:
        draft.remarks.append("No line is dropped.")


def _lost_hooks(draft: Draft, keep: str, drops: Sequence[str]) -> Iterator[str]:
    """Quote the hooks that leave the index with words that the line of `keep` lacks."""
    store, graph = draft.store, graph_of(draft.store)
    for path in drops:
        if not (old := line_for(store, store.documents[path])):
            continue
        homes = (old, line_for(store, store.documents[keep]))
        lines = (
            entry.text
            for index in {draft.document(home.document.path) for home in homes if home}
            for entry in entries_of(index)
            if any(graph.resolve(index, link) == keep for link in entry.listed)
        )
        if telling_words(hook_in(old)) - telling_words("\n".join(lines)):
            yield f"The hook of {keep} lacks what that of {path} said: “{hook_in(old)}”"


def _is_bookkeeping(note: Document | None, line: int, text: str) -> bool:
    """Whether it is a line of frontmatter that only names, sorts or dates its note."""
    in_header = note is not None and line < note.line_at(note.body_start)
    return in_header and text.partition(":")[0] in _BOOKKEEPING
