"""Hold an advisor's findings against the store. Only what passes becomes an opinion."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from memclean.advisor.drafts import check_draft
from memclean.advisor.texts import places_of, source_text, store_texts
from memclean.model.errors import Refused
from memclean.model.opinion import Edit, Opinion, OpinionKind, Quote, Way
from memclean.store.store import Store
from memclean.text.shown import concealed
from memclean.text.wording import clipped

_LONGEST_WHY = 600
_MOST_QUOTES = 60
_MOST_WAYS = 3
_NAME_WIDTH = 100


class Checked(NamedTuple):
    opinions: list[Opinion]
    dropped: list[str]
    """Why each of the other findings was dropped."""


class _Quoted(Struct):
    path: str
    text: str


class _Claim(Struct):
    """A finding in the answer's form. A malformed draft does not spoil the rest of it."""

    kind: str
    why: str
    quotes: list[_Quoted]
    edits: Any = None
    archive: Any = None
    ways: Any = None
    minor: Any = None


def check_findings(
    store: Store, findings: Sequence[object], advisor: str, may_archive: bool
) -> Checked:
    checked = Checked([], [])
    for number, finding in enumerate(findings, 1):
        try:
            checked.opinions.append(_opinion(store, finding, advisor, may_archive))
        except Refused as refusal:
            checked.dropped.append(f"finding {number}: {refusal}")
    return checked


def _opinion(store: Store, finding: object, advisor: str, may_archive: bool) -> Opinion:
    try:
        claim = msgspec.convert(finding, _Claim)
        kind = msgspec.convert(claim.kind.strip().lower(), OpinionKind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refused(f"it is not in the answer's form ({_harmless(str(error))})") from None
    if not claim.why.strip():
        raise Refused("it gives no reason")
    why = _harmless(claim.why, _LONGEST_WHY)
    opinion = Opinion(kind, why, _quotes(store, claim), advisor, is_minor=claim.minor is True)
    try:
        drafted = _with_draft(store, opinion, claim)
        if drafted.archive and not may_archive:
            raise Refused("it would archive a file, and none is ever archived in this store")
        check_draft(store, drafted)
    except Refused as refusal:
        return replace(opinion, refusal=_harmless(str(refusal), _LONGEST_WHY))
    return drafted


def _quotes(store: Store, claim: _Claim) -> tuple[Quote, ...]:
    if len(claim.quotes) > _MOST_QUOTES:
        raise Refused(f"it has more than {_MOST_QUOTES} quotes")
    quotes = dict.fromkeys(_quote(store, quoted) for quoted in claim.quotes)
    own = [quote for quote in quotes if quote.path in store_texts(store)]
    if not own:
        raise Refused("it quotes nothing from the store")
    return (*own, *(quote for quote in quotes if quote not in own))


def _quote(store: Store, quoted: _Quoted) -> Quote:
    path = _harmless(quoted.path)
    if not source_text(store, quoted.path):
        raise Refused(f"it quotes {path}, which is no file of the brief")
    if (place := next(places_of(store, quoted.path, quoted.text), None)) is None:
        raise Refused(f"{path} does not say “{_harmless(quoted.text)}”")
    return place.quote


def _with_draft(store: Store, opinion: Opinion, claim: _Claim) -> Opinion:
    try:
        edits = msgspec.convert(claim.edits or [], list[Edit])
        archive = msgspec.convert(claim.archive or [], list[str])
        ways = msgspec.convert([] if edits or archive else claim.ways or [], list[Way])
    except (msgspec.ValidationError, UnicodeError):
        raise Refused("its edits are not in the answer's form") from None
    ways = [Way(_harmless(way.holds), _changing(store, way.edits)) for way in ways[:_MOST_WAYS]]
    return replace(
        opinion,
        edits=_changing(store, edits),
        archive=tuple(dict.fromkeys(archive)),
        ways=tuple(way for way in ways if way.holds and way.edits),
    )


def _changing(store: Store, edits: Sequence[Edit]) -> tuple[Edit, ...]:
    return tuple(_as_in_file(store, edit) for edit in edits if edit.old != edit.new)


def _as_in_file(store: Store, edit: Edit) -> Edit:
    """A model often joins wrapped lines as it copies them, so the spaces within may differ."""
    old, new = (text.replace("\r\n", "\n") for text in (edit.old, edit.new))
    if old not in source_text(store, edit.path):
        places = list(islice(places_of(store, edit.path, old), 2))
        old = old.replace(old.strip(), places[0].quote.text) if len(places) == 1 else old
    return Edit(edit.path, old, new)


def _harmless(text: str, width: int = _NAME_WIDTH) -> str:
    """Mask and clip an advisor's own words: with tools, it may have read the unmasked files."""
    return clipped(concealed(text.encode(errors="replace").decode()), width)
