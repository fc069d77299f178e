"""The `advised` repair: an opinion's edits and archives, as one group."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from memclean.advisor.losses import remarks_on
from memclean.advisor.texts import all_notes, store_texts
from memclean.edits.offer import Offer
from memclean.edits.removal import move_to_archive, supersede
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.model.opinion import Edit, Opinion, OpinionKind
from memclean.rules.duplicates.fixes.merge import is_protected
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.links.graph import graph_of
from memclean.store.store import INDEX_ROLES, MEMORY_ROLES, Store
from memclean.text.secrets import MASK, find_secrets
from memclean.text.shown import concealed
from memclean.text.splice import Splice, spliced
from memclean.text.visible import visible
from memclean.text.wording import clipped, listed

MECHANISM = "advised"
_QUOTE_WIDTH = 60


def check_draft(store: Store, opinion: Opinion) -> None:
    """Raises `Refused` unless each way's edits, and every archive, can be made in the store now."""
    for draft in opinion.drafts.values():
        _edited_texts(store, draft.edits)
    for path in opinion.archive:
        if path not in store_texts(store) or store.role(store.documents[path]) not in MEMORY_ROLES:
            raise Refused(f"it would archive {path}, which is no note of the store")
        if is_protected(path):
            raise Refused(f"it would archive {path}, which the agent loads by name")


def is_applied(store: Store, opinion: Opinion) -> bool:
    """Whether the store already is as the draft would leave it."""
    texts = store_texts(store)

    def is_made(edit: Edit) -> bool:
        text = texts.get(edit.path, "")
        if edit.old in edit.new:
            return edit.new in text
        return edit.new in text and edit.old not in text

    edits = [edit for edit in opinion.edits if edit.path not in opinion.archive]
    is_archived = texts.keys().isdisjoint(opinion.archive)
    return bool(edits or opinion.archive) and is_archived and all(map(is_made, edits))


def advised_offer(
    store: Store,
    finding: Finding,
    opinion: Opinion,
    reworded: Mapping[str, str] | None = None,
    holds: str = "",
) -> Offer:
    """Offer an opinion's draft as a repair.

    `reworded` has a person's own text for files, which takes the place of the draft's.
    `holds` names one of several ways, among which the person must choose.
    """

    def plan(draft: Draft, _: Sequence[Finding]) -> None:
        check_draft(draft.store, opinion)
        for path, text in _edited_texts(draft.store, opinion.edits).items():
            if path not in opinion.archive:
                draft.write(path, text)
        _check_links(draft, opinion)
        if opinion.archive and (heir := _heir(draft.store, opinion)):
            supersede(draft, opinion.archive, heir)
        else:
            for path in opinion.archive:
                move_to_archive(draft, path)
        for path, text in (reworded or {}).items():
            draft.write(path, text)
        draft.rely_on(*(q.path for q in opinion.quotes if q.path in draft.store.documents))
        draft.remarks += remarks_on(draft, opinion, reworded or ())

    title = (f"“{holds}” holds. " if holds else "") + _title(store, opinion)
    is_private = opinion.kind is OpinionKind.PRIVATE
    return Offer(
        MECHANISM, title, (finding,), plan, holds, is_default=not holds, is_private=is_private
    )


def _check_links(draft: Draft, opinion: Opinion) -> None:
    """Raises `Refused` if the edits add a link to nowhere, or unlist a note that stays."""
    store, graph = draft.store, graph_of(draft.store)
    edited = {edit.path for edit in opinion.edits}.difference(opinion.archive)
    indexes = {index.path for index in store.having(*INDEX_ROLES)}
    paths = sorted({*edited, *indexes, *opinion.archive})
    before = [edge for path in paths for edge in graph.outbound(store.documents[path])]
    after = [edge for path in paths for edge in graph.outbound(draft.document(path))]
    # A link that was dead already may move with its sentence, and a bare name is no link.
    dead = {edge.link.target for edge in before if edge.is_missing}
    for edge in after:
        if edge.is_missing and edge.link.target not in dead and edge.link in edge.source.links:
            raise Refused(
                f"it would link {edge.source.path} to {edge.link.target}, which is not there"
            )
    was, now = ({e.path for e in side if e.source.path in indexes} for side in (before, after))
    # The line of an archived note passes to the note that takes it in.
    heir = _heir(store, opinion) if now.intersection(opinion.archive) else None
    gone = was - now - {heir, *opinion.archive}
    if unlisted := [path for path in all_notes(store) if path in gone]:
        raise Refused(f"it would take {listed(unlisted)} out of the index without archiving")


def _title(store: Store, opinion: Opinion) -> str:
    edited = list(dict.fromkeys(e.path for e in opinion.edits if e.path not in opinion.archive))
    if opinion.archive and (heir := _heir(store, opinion)):
        return f"Merge {listed(opinion.archive)} into {heir}, as advised"
    if opinion.archive:
        also = f" and edit {listed(edited)}" if edited else ""
        return f"Archive {listed(opinion.archive)}{also}, as advised"
    return f"Edit {listed(edited)}, as advised"


def _heir(store: Store, opinion: Opinion) -> str | None:
    """The note that a merge leaves, to which the links to the others follow."""
    if opinion.kind is not OpinionKind.DUPLICATE:
        return None
    paths = [*(edit.path for edit in opinion.edits), *(quote.path for quote in opinion.quotes)]
    quoted = {quote.path for quote in opinion.quotes}.difference(opinion.archive)
    left = [store.documents[path] for path in paths if path in quoted and path in store.documents]
    return next((note.path for note in left if store.role(note) in MEMORY_ROLES), None)


def _edited_texts(store: Store, edits: Sequence[Edit]) -> dict[str, str]:
    """The new source of each edited file. Every edit refers to the file as it is now."""
    splices = defaultdict(list)
    for edit in edits:
        splices[edit.path].append(_splice(store, edit))
    return {path: _edited(store.documents[path], sorted(some)) for path, some in splices.items()}


def _splice(store: Store, edit: Edit) -> Splice:
    text = store_texts(store).get(edit.path)
    if text is None:
        raise Refused(f"it would edit {edit.path}, which is no note or index of the store")
    start = text.find(edit.old)
    if start < 0 or text.find(edit.old, start + 1) >= 0:
        often = "not" if start < 0 else "more than once"
        old = clipped(concealed(edit.old), _QUOTE_WIDTH)
        raise Refused(f"the text to replace is {often} in {edit.path}: “{old}”")
    end = start + len(edit.old)
    if store.documents[edit.path].source[start:end] != edit.old:
        raise Refused(f"it would edit {edit.path} across a masked secret or unreadable text")
    if MASK * 4 in edit.new or concealed(edit.new) != edit.new:
        raise Refused(f"it would write a secret, or the mask of one, into {edit.path}")
    if any(visible(line) != line for line in edit.new.split("\n")):
        raise Refused(f"it would write invisible or control characters into {edit.path}")
    return Splice(start, end, edit.new)


def _edited(document: Document, splices: list[Splice]) -> str:
    if any(later.start < earlier.end for earlier, later in pairwise(splices)):
        raise Refused(f"two of its edits of {document.path} overlap")
    text = spliced(document.source, splices)
    # Without its label a password is no longer recognised, and would be shown and sent.
    if _secrets(text) != _secrets(document.source):
        raise Refused(f"it would add or uncover a secret in {document.path}")
    return text


def _secrets(text: str) -> set[str]:
    return {text[secret.start : secret.end] for secret in find_secrets(text)}
