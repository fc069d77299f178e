"""What is left of an opinion in the store as it is now."""

from typing import NamedTuple

from msgspec.structs import replace

from memclean.advisor.drafts import is_applied
from memclean.advisor.texts import Place, places_of, store_texts
from memclean.model.opinion import Opinion, OpinionKind, Quote
from memclean.store.store import Store


class Standing(NamedTuple):
    opinion: Opinion
    places: list[Place]
    """Where its quotes stand."""
    is_rest: bool = False
    """Some of its lines have changed, so it has only the quotes that are left, and no draft."""


def standing(store: Store, opinion: Opinion) -> Standing | None:
    """An opinion lapses when a line that it quotes changes, but a conflict may outlast that.

    Nothing tells which of its quotes are on one side, so it lasts while any two of them do, unless
    the person has said that those agree.
    """
    drafts = opinion.drafts.values()
    if any(is_applied(store, draft) for draft in drafts):
        return None
    places = [place for quote in opinion.quotes if (place := _place(store, quote))]
    quotes = tuple(place.quote for place in places)
    if [quote.passage for quote in quotes] == [quote.passage for quote in opinion.quotes]:
        return Standing(opinion, places)
    if opinion.kind is not OpinionKind.CONFLICT or len(quotes) < 2:
        return None
    if any(_is_mended(store, draft) for draft in drafts):
        return None
    if {(q.path, q.text) for q in quotes} <= {(q.path, q.text) for q in opinion.agreeing}:
        return None
    rest = replace(opinion, quotes=quotes, edits=(), archive=(), ways=(), refusal="")
    return Standing(rest, places, is_rest=True)


def _place(store: Store, quote: Quote) -> Place | None:
    """Where its words stand, in the lines that they stood in if those are unchanged."""
    places = places_of(store, quote.path, quote.text)
    return min(places, key=lambda place: place.quote.passage != quote.passage, default=None)


def _is_mended(store: Store, opinion: Opinion) -> bool:
    """Whether all that its draft would replace or archive is gone, in whatever words."""
    texts = store_texts(store)
    is_left = any(edit.old in texts.get(edit.path, "") for edit in opinion.edits)
    is_left |= not texts.keys().isdisjoint(opinion.archive)
    return bool(opinion.edits or opinion.archive) and not is_left
