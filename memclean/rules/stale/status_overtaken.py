"""A pull request that is called open, and that the project has merged."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from memclean.language.mention import MOST_MENTIONS, Mention
from memclean.model.finding import Finding, Severity
from memclean.model.project import Merge
from memclean.rules.rule import Rule
from memclean.rules.stale.cited import commit_clue
from memclean.rules.stale.clues import MOST_CLUES, quotes
from memclean.rules.stale.records import is_about_another_project, is_record
from memclean.rules.stale.status_lines import Summary, offer_archive_of_note, summaries_of
from memclean.store.age import age_of
from memclean.store.document import Document
from memclean.store.status import retirement_of
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex

_NUMBER = lazy_regex(
    r"(?:\b(?P<kind>PRs?|pull requests?) ?#?|(?<![\w/&-])#)(?P<number>\d{1,7})\b"
    r"(?:\]\([^()\s]*\))?",
    re.IGNORECASE,
)
_ABOUT_MERGING = (
    r"unmerged|not (?:yet )?merged|(?:in|under) review|ready (?:to|for) (?:merge|review)"
    r"|(?:awaiting|awaits|pending|waiting (?:for|on)) (?:\w+ )?(?:merge|review|approval)"
)
# The state must end its phrase: "#12 open questions" and "#12 pending a device check" say more.
_STATE_AFTER = lazy_regex(
    r"(?: ?\([^()]{1,80}\))?[\s*`\]:,(—–-]*+(?:(?:is|are|still|remains|currently|now) )*[*`]*"
    rf"(?:(?P<merging>{_ABOUT_MERGING})|open|pending)\b"
    r"(?=[*`]*(?:\s*(?:[^\w\s-]|$)| - | (?:and|but|on|against|with|as of|since)\b))",
    re.IGNORECASE,
)
_STATE_BEFORE = lazy_regex(
    rf"(?:(?P<merging>{_ABOUT_MERGING})|(?:\b(?:the|an?|in|see|still) |\()(?:open|pending)"
    r"|\b(?:open|pending)(?=[*`]*:))"
    r"[*`]*(?: (?:as|in|on))?:? [*`\[(]*\Z",
    re.IGNORECASE,
)
_NOT_A_CLAIM = lazy_regex(
    r"\b(?:was|were|had|left|while|when|if|until|once|before|after|e\.g|example)\b", re.IGNORECASE
)
_MERGED = lazy_regex(r"(?<!not )(?<!not yet )\b(?:merged|landed|shipped)\b", re.IGNORECASE)
_ISSUE = lazy_regex(r"\b(?:issue|ticket|bug)s?\W*\Z", re.IGNORECASE)


class _Claim(NamedTuple):
    document: Document
    mention: Mention
    is_summary: bool


def check(store: Store) -> list[Finding]:
    """One finding for a note and its hook, since an edit of the note offers the hook too."""
    return store.derived(_findings)


def overtaken_lines(store: Store) -> set[tuple[str | None, int | None]]:
    """Return the path and line of each claim that this rule reports."""
    return {(clue.path, clue.line) for finding in check(store) for clue in finding.evidence}


def _findings(store: Store) -> list[Finding]:
    merges = store.evidence.project.merges if store.evidence.project else {}
    if not merges:
        return []
    notes = (note for note in store.memories if not retirement_of(store, note))
    parts = [(summary, True) for summary in summaries_of(store)]
    parts += [(Summary(note, note.body_start, len(note.text), note), False) for note in notes]
    claims: dict[tuple[Document, int], list[_Claim]] = defaultdict(list)
    # A note's own claims come first, so that its hook can join them.
    for part, is_summary in sorted(parts, key=lambda p: p[0].subject is not p[0].document):
        for number, mention in _called_open(part, merges):
            if is_summary or not _tells_of_merge(part.document, number):
                owner = part.subject if (part.subject, number) in claims else part.document
                claims[owner, number].append(_Claim(part.document, mention, is_summary))
    return [_finding(store, some, number, merges[number]) for (_, number), some in claims.items()]


def _called_open(part: Summary, merges: Mapping[int, Merge]) -> Iterator[tuple[int, Mention]]:
    """Yield the first claim on each merged pull request."""
    document, seen = part.document, set()
    for found in islice(_NUMBER.finditer(document.text, part.start, part.end), MOST_MENTIONS):
        number = int(found["number"])
        if number in merges and number not in seen:
            mention = Mention(document.text[: part.end], *found.span())
            state = _open_state(document, mention, found)
            if state and (found["kind"] or state["merging"] or merges[number].is_explicit):
                seen.add(number)
                yield number, mention


def _open_state(document: Document, mention: Mention, found: re.Match[str]) -> re.Match[str] | None:
    """Return the words that call this number open, if the sentence claims so of this project."""
    before = mention.sentence_before
    state = _STATE_AFTER.match(mention.sentence_after) or _STATE_BEFORE.search(before)
    if not state or document.without_blocks[found.start("number")] == " ":
        return None
    is_other = _ISSUE.search(before) or is_about_another_project(mention)
    is_void = mention.is_struck_out or _NOT_A_CLAIM.search(mention.before)
    return None if is_other or is_void else state


def _tells_of_merge(document: Document, number: int) -> bool:
    """Whether another sentence reports the merge, which makes an earlier one history."""
    spans = (m.span() for m in _NUMBER.finditer(document.text) if int(m["number"]) == number)
    return any(_MERGED.search(Mention(document.text, *span).sentence) for span in spans)


def _finding(store: Store, claims: list[_Claim], number: int, merge: Merge) -> Finding:
    document, mention, _ = claims[0]
    is_summary = any(claim.is_summary for claim in claims)
    quoted = (clue for claim in claims for clue in quotes(claim.document, [claim.mention]))
    written = age_of(store, document).written
    # A note begun after the merge means another repository's number, or tells an old story.
    is_later = written and written.certain and written.when > merge.commit.when
    is_proved = not is_later and (is_summary or not is_record(document, mention))
    return STATUS_OVERTAKEN.finding(
        document.path,
        f"Calls #{number} open, but {merge.commit.name} merged it."
        if is_proved
        else f"Mentions #{number} as open; {merge.commit.name} merged one of that number.",
        None if is_proved else Severity.INFO,
        line=document.line_at(mention.start),
        key=str(number),
        evidence=(commit_clue(f"#{number} was merged", merge.commit), *islice(quoted, MOST_CLUES)),
    )


STATUS_OVERTAKEN = Rule(
    name="status-overtaken",
    severity=Severity.WARNING,
    heading="Open work that was merged",
    finds='A pull request that a note, a hook or an entry calls open ("PR #12 awaiting review"), '
    "and that a commit's subject shows as merged. In a dated record it is a lead.",
    why="The agent waits for work that has landed, or builds on a branch that is gone.",
    repair="Say what came of it, or archive the note if it only tracked that work.",
    check=check,
    planners=(offer_archive_of_note,),
)
