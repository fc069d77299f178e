"""Mend a broken link: follow a page that moved, make a stub for a person, or unlink."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from memclean.edits.index.entry_style import as_plain_text
from memclean.edits.links import retargeted, spent_definitions, unlinked
from memclean.edits.offer import Offer
from memclean.layouts.schema.field_schema import name_from
from memclean.layouts.schema.fixes.add_to_index import add_entries
from memclean.layouts.schema.fixes.log import write_entry
from memclean.model.finding import Finding
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.links.resolver import joined, leaves_store, resolver_of
from memclean.store.store import Store
from memclean.text.frontmatter.edits import with_fields
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.links import Link
from memclean.text.wording import counted

_PERSON = lazy_regex(r"(?:^|/)people/([^/.][^/]*\.md)$", re.IGNORECASE)


class BrokenLink(NamedTuple):
    target: str
    """As a path in the store."""
    label: str
    namesakes: list[str]
    """The page that it was renamed to, or else the pages of that name spelt otherwise."""

    @property
    def stub(self) -> str | None:
        """Where the page of a person who has none belongs."""
        person = _PERSON.search(self.target)
        has_page = any(map(_PERSON.search, self.namesakes))
        return f"people/{person[1]}" if person and not has_page else None


def missing_links(store: Store, page: Document) -> dict[str, list[Link]]:
    """Group the page's broken links by target. A link to a project may name its folder."""
    missing: dict[str, list[Link]] = {}
    for link in page.links:
        if link.kind == "wiki" or link.is_url:
            continue
        target = joined(page.folder, link.target)
        if link.target.endswith("/"):
            is_missing = not _may_be_folder(store, target)
        else:
            is_missing = resolver_of(store).land(page, link).is_missing
        if is_missing:
            missing.setdefault(target, []).append(link)
    return missing


def offer_retarget(_store: Store, findings: Sequence[Finding[BrokenLink]]) -> Iterator[Offer]:
    if some := tuple(f for f in findings if len(f.data.namesakes) == 1 and not f.data.stub):
        yield Offer("retarget-link", partial(_title, "Retarget"), some, _retarget, is_batch=True)


def offer_unlink(_store: Store, findings: Sequence[Finding[BrokenLink]]) -> Iterator[Offer]:
    if some := tuple(f for f in findings if not _PERSON.search(f.data.target)):
        yield Offer("remove-link", partial(_title, "Unlink"), some, _unlink, is_batch=True)


def offer_stubs(_store: Store, findings: Sequence[Finding[BrokenLink]]) -> Iterator[Offer]:
    by_stub: dict[str, list[Finding[BrokenLink]]] = {}
    for finding in findings:
        if finding.data.stub:
            by_stub.setdefault(finding.data.stub, []).append(finding)
    for stub, some in by_stub.items():
        yield Offer(
            "create-stub", f"Create the stub {stub}", tuple(some), partial(_create_stub, stub)
        )


def _may_be_folder(store: Store, path: str) -> bool:
    snapshot = store.snapshot
    if path == "." or path in snapshot.folders or leaves_store(path) or snapshot.is_unread(path):
        return True
    return any(name.startswith(f"{path}/") for name in snapshot.files)


def _title(verb: str, ticked: Sequence[Finding]) -> str:
    return f"{verb} {counted(len(ticked), 'broken link')}"


def _retarget(draft: Draft, ticked: Sequence[Finding[BrokenLink]]) -> None:
    for finding in ticked:
        _point_to(draft, finding, finding.data.namesakes[0])
    moves = [
        f"pointed the link to {f.data.target} on {f.path} at {f.data.namesakes[0]}" for f in ticked
    ]
    write_entry(draft, moves)


def _unlink(draft: Draft, ticked: Sequence[Finding[BrokenLink]]) -> None:
    for finding in ticked:
        page = draft.document(finding.path)
        links = missing_links(draft.store, page)[finding.data.target]
        definitions = list(spent_definitions(page, links))
        uses = [k for k in links if not any(d.start <= k.start < d.end for d in definitions)]
        draft.splice(page.path, [*definitions, *(unlinked(page, link) for link in uses)])
        draft.rely_on(finding.data.target)
    lines = [f"removed the link to {f.data.target} on {f.path}, keeping its text" for f in ticked]
    write_entry(draft, lines)


def _create_stub(stub: str, draft: Draft, ticked: Sequence[Finding[BrokenLink]]) -> None:
    stem = posixpath.basename(stub)[:-3]
    labels = (as_plain_text(finding.data.label) for finding in ticked)
    names = (label for label in labels if " " in label and _letters(label) == _letters(stem))
    name = next(names, as_plain_text(name_from(stem, "people")))
    draft.create(stub, with_fields(f"\n# {name}\n", {"name": name, "importance": "low"}).encode())
    draft.remarks.append("The stub holds only a name. Its role and identity are yours to add.")
    for finding in ticked:
        if finding.data.target != stub:
            _point_to(draft, finding, stub)
    index = draft.store.index
    if index and stub not in missing_links(draft.store, index):
        add_entries(draft, index.path, [stub])
    write_entry(draft, [f"created stub {stub} for a link on {finding.path}" for finding in ticked])


def _point_to(draft: Draft, finding: Finding[BrokenLink], path: str) -> None:
    page = draft.document(finding.path)
    links = missing_links(draft.store, page)[finding.data.target]
    draft.splice(page.path, {splice for link in links for splice in retargeted(page, link, path)})
    draft.rely_on(path)


def _letters(name: str) -> str:
    """Reduce a name to what its file name keeps: no accents, apostrophes or spaces."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))
