"""Fetch the messages that a digest points to, and count each once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import groupby

from memclean.model.sessions import TypedMessage
from memclean.rules.feedback.subjects import abridged
from memclean.sources.transcripts import records
from memclean.sources.transcripts.digest import Digest
from memclean.sources.transcripts.lines import open_lines
from memclean.text.shown import masked_and_remembered

_HISTORY = "history of "
_LONGEST_WAIT = timedelta(hours=1)
"""Between a message's being typed, as history.jsonl and the queue have it, and being sent."""


def messages_in(path: str, digest: Digest) -> Iterator[TypedMessage]:
    if not digest.kept:
        return
    started = datetime.fromisoformat(digest.started) if digest.started else None
    with open_lines(path) as lines:
        for record in map(lines.record_at, digest.kept):
            # With no time at all, a message cannot be placed after any note.
            if when := records.time_of(record) or started:
                unnamed = f"{_HISTORY}{when:%F}" if records.is_history(record) else None
                conversation = records.conversation_of(record) or unnamed or digest.conversation
                text = abridged(masked_and_remembered(records.typed_in(record)))
                yield TypedMessage(_whole_characters(conversation), when, _whole_characters(text))


def once_each(messages: Iterable[TypedMessage]) -> tuple[TypedMessage, ...]:
    """The messages, oldest first, without the copies in forks, the queue and history.jsonl."""
    by_words: dict[str, list[TypedMessage]] = defaultdict(list)
    for message in sorted(messages, key=lambda message: message.when):
        by_words[" ".join(message.text.split())].append(message)
    originals = (message for alike in by_words.values() for message in _originals(alike))
    return tuple(sorted(originals, key=lambda message: (message.when, message.conversation)))


def _originals(alike: list[TypedMessage]) -> Iterator[TypedMessage]:
    named = [message for message in alike if not message.conversation.startswith(_HISTORY)]
    latest: dict[str, datetime] = {}
    for when, group in groupby(alike, key=lambda message: message.when):
        at_once = {message.conversation: message for message in group}
        fresh = [m for m in at_once.values() if not _is_near(latest.get(m.conversation), when)]
        # A time in whole seconds is too coarse to prove that one conversation copied another.
        if when.microsecond:
            fresh = fresh[:1] if len(fresh) == len(at_once) else []
        latest |= dict.fromkeys(at_once, when)
        for message in fresh:
            is_unnamed = message.conversation.startswith(_HISTORY)
            if not (is_unnamed and any(_is_near(other.when, when) for other in named)):
                yield message


def _is_near(one: datetime | None, other: datetime) -> bool:
    return one is not None and abs(one - other) <= _LONGEST_WAIT


def _whole_characters(text: str) -> str:
    """The text without half of an emoji, which JSON can hold and no terminal can."""
    return text.encode(errors="replace").decode()
