"""Report the opinions that still stand as findings."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from memclean.advisor.drafts import advised_offer, check_draft
from memclean.advisor.standing import Standing, standing
from memclean.advisor.texts import Place, instruction_texts, store_texts
from memclean.edits.offer import Offer
from memclean.model.errors import Refused
from memclean.model.finding import Clue, Finding, Severity
from memclean.model.opinion import Opinion, OpinionKind
from memclean.model.project import Instructions
from memclean.model.snapshot import short_digest
from memclean.rules.duplicates.instructions import passage_at
from memclean.rules.rule import Rule
from memclean.store.store import Store

_REST = "Some of the quoted lines have changed since. These are left, and may still disagree."


def key_of(opinion: Opinion) -> str:
    """The same for two opinions of one kind that quote the same words."""
    quotes = sorted(f"{quote.path}\0{quote.text}\0{quote.passage}" for quote in opinion.quotes)
    return short_digest("opinion", opinion.kind, *quotes)


def opinion_behind(store: Store, finding: Finding) -> Opinion:
    return store.derived(_by_key)[finding.key].opinion


def is_part_of(part: Opinion, whole: Opinion) -> bool:
    """Whether an opinion is another one, or what is left of it."""
    ours, theirs = ({(q.path, q.text) for q in side.quotes} for side in (part, whole))
    return (part.kind, part.why) == (whole.kind, whole.why) and ours <= theirs


def what_stands_of(store: Store, opinion: Opinion) -> Finding | None:
    """The opinion's finding, or the lead that it has become since some of its lines changed."""
    for key, left in store.derived(_by_key).items():
        if is_part_of(left.opinion, opinion):
            return _finding(store, key, left)
    return None


def _by_key(store: Store) -> dict[str, Standing]:
    left = (standing(store, opinion) for opinion in store.evidence.opinions.given)
    return {key_of(one.opinion): one for one in left if one}


def with_newer(
    store: Store, old: Iterable[Opinion], new: Sequence[Opinion], kept: Collection[str]
) -> tuple[Opinion, ...]:
    """A new opinion replaces an old one on the same matter, unless the person has kept that.

    `kept` has their keys. Old opinions that have lapsed are left out.
    """
    left = {opinion: now.opinion for opinion in old if (now := standing(store, opinion))}
    settled = [opinion for opinion in left.values() if key_of(opinion) in kept]
    new = [one for one in new if not any(_repeats(one, other) for other in settled)]
    stay = [one for one, now in left.items() if not any(_same_matter(now, other) for other in new)]
    return tuple({key_of(opinion): opinion for opinion in (*stay, *new)}.values())


def _repeats(one: Opinion, other: Opinion) -> bool:
    """The same lines may come back under another kind. That a line is wordy is another matter."""
    ours, theirs = ({(q.path, q.passage) for q in side.quotes} for side in (one, other))
    is_about_length = OpinionKind.WORDY in (one.kind, other.kind)
    return _same_matter(one, other) or (ours == theirs and not is_about_length)


def _same_matter(one: Opinion, other: Opinion) -> bool:
    """Asked twice, a model quotes other words of the same lines, or other lines of two twins."""
    fewer, more = sorted(({q.path for q in side.quotes} for side in (one, other)), key=len)
    if one.kind != other.kind or not fewer <= more:
        return False
    if one.kind is OpinionKind.DUPLICATE and len(fewer) > 1 and one.archive and other.archive:
        return True
    passages = [{(q.path, q.passage) for q in side.quotes} for side in (one, other)]
    return 2 * len(passages[0] & passages[1]) > min(map(len, passages))


def _findings(store: Store, kind: OpinionKind) -> Iterator[Finding]:
    for key, left in store.derived(_by_key).items():
        if left.opinion.kind is kind:
            yield _finding(store, key, left)


def _finding(store: Store, key: str, left: Standing) -> Finding:
    opinion, places, is_rest = left
    own = [place for place in places if place.quote.path in store_texts(store)]
    first = places[0]
    others = [place for place in own if place.quote.path != first.quote.path]
    evidence = [_clue(store, place, opinion.kind) for place in places]
    refusal = _why_no_draft(store, opinion)
    evidence += [Clue(f"Its draft cannot be used: {refusal}.")] if refusal else []
    evidence += [Clue(_REST)] if is_rest else []
    finding = _RULES[opinion.kind].finding(
        first.quote.path if own else _instruction_path(store, first.quote.path),
        opinion.why,
        Severity.INFO if is_rest or opinion.is_minor else None,
        line=first.line,
        key=key,
        related=tuple(dict.fromkeys(place.quote.path for place in others)),
        evidence=tuple(evidence),
        passages=((first.line, others[0].line),) if others else None,
    )
    return replace(finding, advisor=opinion.advisor, is_lead=is_rest)


def _instruction_path(store: Store, name: str) -> str:
    files = store.evidence.project.instructions if store.evidence.project else ()
    return next((f.path for f in files if name in (f.name, f.qualified_name)), "") or name


def _clue(store: Store, place: Place, kind: OpinionKind) -> Clue:
    path, text = place.quote.path, " ".join(place.quote.text.split())
    if path in store_texts(store):
        return Clue(text, path=path, line=place.line)
    if kind is OpinionKind.REDUNDANT and (whole := instruction_texts(store).get(path)):
        text = passage_at(Instructions(path, whole), place.line, text)
    return Clue(text, source=f"{path}:{place.line}")


def _why_no_draft(store: Store, opinion: Opinion) -> str:
    try:
        check_draft(store, opinion)
    except Refused as refusal:
        return str(refusal)
    return opinion.refusal


def _offer_drafts(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    for finding in findings:
        opinion = opinion_behind(store, finding)
        if (opinion.edits or opinion.archive or opinion.ways) and not _why_no_draft(store, opinion):
            for holds, draft in opinion.drafts.items():
                yield advised_offer(store, finding, draft, holds=holds)


def _rule(kind: OpinionKind, name: str, heading: str, finds: str, why: str) -> Rule:
    return Rule(
        name=name,
        severity=Severity.WARNING,
        heading=f"Opinion: {heading}",
        finds=f"Only from a second opinion: {finds}. memclean has checked the quotes, not the "
        "judgement.",
        why=why,
        repair="Read the quotes. Apply the `advised` draft if there is one, edit the files "
        "yourself, or keep them.",
        check=lambda store: _findings(store, kind),
        planners=(_offer_drafts,),
    )


_RULES = {
    kind: _rule(kind, *texts)
    for kind, texts in {
        OpinionKind.CONFLICT: (
            "conflict",
            "they disagree",
            "passages that cannot both be followed, or both be true",
            "The agent acts on whichever it happens to read.",
        ),
        OpinionKind.STALE: (
            "outdated",
            "out of date",
            "a claim that has been overtaken",
            "The agent takes it for the present state, and acts on it.",
        ),
        OpinionKind.DUPLICATE: (
            "near-duplicate",
            "said twice",
            "notes or entries that make the same point",
            "What is written in two places tends to be corrected in one.",
        ),
        OpinionKind.REDUNDANT: (
            "redundant",
            "already a rule",
            "a memory that the instruction files already cover",
            "The agent reads the instructions anyway, and the memory lags when they change.",
        ),
        OpinionKind.WORDY: (
            "index-line-long",
            "wordy hooks",
            "index lines that retell their notes",
            "Every conversation pays for the whole index.",
        ),
        OpinionKind.BLOATED: (
            "note-bloated",
            "mostly history",
            "a note in which what holds today is buried under logs, stories and corrections",
            "The agent reads all of it, and may act on a layer that a later one took back.",
        ),
        OpinionKind.PRIVATE: (
            "private-detail",
            "private details",
            "a login, a personal detail, or the way into a private machine",
            "Memory is sent to the model's provider, and whoever has the repository can read it.",
        ),
    }.items()
}
OPINION_RULES = tuple(_RULES.values())
"""They run in every layout. Some share their name with a rule of memclean's own."""
