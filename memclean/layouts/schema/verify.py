"""What no repair of a schema store may do, a person's edit included."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from memclean.language.dates.written import parse_date
from memclean.layouts.lost_lines import Revision, lost_lines, revisions
from memclean.layouts.schema.claims import FOOTNOTE, INFERRED, commitment_lines
from memclean.layouts.schema.field_schema import days_in
from memclean.layouts.schema.identity import identities_of, is_same
from memclean.layouts.schema.page_types import DATE_KEYS
from memclean.model.group import Change
from memclean.store.document import Document
from memclean.store.store import Role, Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET
from memclean.text.secrets import MASK

_LINK_TARGET = lazy_regex(r"\]\([^()\n]{0,2000}+\)|(?<![\w./-])[\w./-]++(?<=\.md)")
_WORD = lazy_regex(r"\w+")
_TYPED_BY_A_PERSON = ("edit", "set-identity")
_KEPT_SHARE = 0.7
"""Of a line's words, for it to count as reworded and not dropped."""
_FEWEST_LINES_OF_A_REWRITE = 4


def verify(store: Store, mechanism: str, changes: Sequence[Change]) -> Iterator[str]:
    """Yield why the changes are refused. Only what they make worse counts."""
    for before, after in revisions(store, mechanism, changes):
        role = store.role(before)
        if role is Role.OTHER:
            continue
        if after is None:
            yield f"{before.path}: a page is never removed or merged away"
            continue
        revision = Revision(before, after, by_person=mechanism == "edit")
        problems = list(_bad_dates(store, revision))
        if role is Role.LOG and (lost := lost_lines(revision)):
            problems.append(f"a log only grows, but line {lost[0]} would not survive")
        elif role is Role.PAGE:
            problems += [*_dressed_up(revision), *_dropped_text(revision)]
            problems += _new_identities(store, revision, mechanism in _TYPED_BY_A_PERSON)
        yield from (f"{before.path}: {problem}" for problem in problems)


def _bad_dates(store: Store, revision: Revision) -> Iterator[str]:
    for key in DATE_KEYS:
        old, new = (parse_date(page.field(key)) for page in (revision.before, revision.after))
        if old and not new:
            yield f"{key} is never taken away, since that hides the page's age"
        elif new and not _is_earned(store, revision, old, new):
            yield f"{key} is never bumped while the page says nothing new"


def _is_earned(store: Store, revision: Revision, old: date | None, new: date) -> bool:
    """Whether a date moves with the page's content, or to a day that the content names."""
    before, after, by_person = revision
    if by_person and _words(before.body) != _words(after.body):
        return True
    if old:
        return new <= old
    was_behind_broken_fences = before.header is None and str(new) in before.text
    is_remembered = by_person and new < store.now.date()
    return was_behind_broken_fences or is_remembered or new in days_in(before)


def _dressed_up(revision: Revision) -> Iterator[str]:
    before, after, _ = revision
    known = Counter(_words(note) for note in FOOTNOTE.findall(before.body))
    added = Counter(_words(note) for note in FOOTNOTE.findall(after.body)) - known
    if added.total() > sum(MASK in note for note in FOOTNOTE.findall(before.body)):
        yield "a footnote is never added or changed; mark the claim (inferred) instead"
    if len(INFERRED.findall(after.body)) < len(INFERRED.findall(before.body)):
        unmarked = [_words(p) for p in _claims(after) if not INFERRED.search(p)]
        guesses = (INFERRED.sub("", p) for p in _claims(before) if INFERRED.search(p))
        if any(_is_among(guess, unmarked) for guess in guesses):
            yield "an inference is never promoted to a fact; keep its (inferred) marker"


def _claims(page: Document) -> list[str]:
    """Split the body into paragraphs and bullets."""
    return re.split(rf"\n(?=\n|(?![ \t]){BULLET.pattern})", page.body)


def _dropped_text(revision: Revision) -> Iterator[str]:
    before, after, _ = revision
    changed = lost_lines(revision)
    if not changed:
        return
    untouched = set(before.lines)
    new_text = [_words(" ".join(line for line in after.lines if line not in untouched))]
    gone = {number for number in changed if not _is_among(before.lines[number - 1], new_text)}
    if pledges := sorted(gone.intersection(commitment_lines(before))):
        yield f"the commitment on line {pledges[0]} is never dropped; tick it or mark it (done)"
    size = sum(bool(line.strip()) for line in before.body.split("\n"))
    if len(gone) >= _FEWEST_LINES_OF_A_REWRITE and len(gone) * 2 > size:
        yield f"a page is never rewritten wholesale, and {len(gone)} of {size} lines would go"


def _new_identities(store: Store, revision: Revision, is_typed: bool) -> Iterator[str]:
    before, after, _ = revision
    # Mending the fences brings keys to light that were there all along.
    hidden = "" if before.header else before.text.lower()
    old, new = identities_of(before), identities_of(after)
    added = [identity for identity in new if identity not in old and identity not in hidden]
    if not is_typed and (added or set(old) - set(new)):
        yield "an identity is never derived or changed"
    for other in store.having(Role.PAGE) if added else ():
        theirs = other.derived(identities_of) if other.path != before.path else []
        if any(is_same(identity, their) for identity in added for their in theirs):
            yield f"that identity belongs to {other.path}, and is never copied"


def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(_LINK_TARGET.sub(" ", text).lower()))


def _is_among(text: str, candidates: list[frozenset[str]]) -> bool:
    words = _words(text)
    return any(len(words & candidate) >= _KEPT_SHARE * len(words) for candidate in candidates)
