"""What one record of a transcript, or of history.jsonl, holds."""

import re
from datetime import datetime
from typing import Any

from memclean.language.dates.timestamps import read_timestamp
from memclean.sources.transcripts.lines import Record
from memclean.text.lazy_regex import lazy_regex

REFUSAL = "The user doesn"
ANSWERS = "User has answered"

_NOT_TYPED_FLAGS = ("isSidechain", "isMeta", "isCompactSummary", "isVisibleInTranscriptOnly")
_NOT_TYPED_START = lazy_regex(
    r"<(?:local-command|bash-|session-start-hook|tick>|goal>|task-notification|teammate-message)"
    r"|\[Request interrupted|This session is being continued from|Caveat: The messages below"
    r"|\w+ hook (?:feedback|error)"
)
# What the program adds comes in tags whose names, unlike HTML's, have several words.
_INJECTED = lazy_regex(r"<([a-z]++(?:[-_][a-z]++)++)(?: [^<>]{0,500})?>.*?(?:</\1>|\Z)", re.DOTALL)
_TYPED_TAGS = ("command-args", "user-memory-input")
_SLASH_COMMAND = lazy_regex(r"\A/[\w:-]+(?:\s+|\Z)")
_PASTED = lazy_regex(r"\[(?:Pasted text|Image) #\d+[^\]\n]{0,30}\]")
_REASON = lazy_regex(r"the user said:\s*(.*)", re.DOTALL)


def time_of(record: Record) -> datetime | None:
    stamp = read_timestamp(record.get("timestamp"))
    return stamp.when if stamp else None


def conversation_of(record: Record) -> str:
    return text_at(record, "sessionId").lower()


def text_at(record: Record, key: str) -> str:
    value = record.get(key)
    return value if isinstance(value, str) else ""


def object_at(record: Record, key: str) -> Record:
    value = record.get(key)
    return value if isinstance(value, dict) else {}


def blocks_of(record: Record, kind: str) -> list[Record]:
    content = object_at(record, "message").get("content")
    return [block for block in _objects(content) if block.get("type") == kind]


def is_history(record: Record) -> bool:
    return "display" in record and "message" not in record


def typed_in(record: Record) -> str:
    """The person's own words, not yet masked; "" if the record has none."""
    if not _is_human(record):
        return ""
    parts = map(_without_injections, _texts(_content(record)))
    return "\n".join(filter(None, parts))


def _is_human(record: Record) -> bool:
    origin = record.get("origin") or "human"
    kind = origin.get("kind") if isinstance(origin, dict) else origin
    is_flagged = any(map(record.get, _NOT_TYPED_FLAGS))
    return kind == "human" and not is_flagged and record.get("promptSource") != "system"


def _content(record: Record) -> Any:
    match record.get("type"):
        case "user":
            if results := blocks_of(record, "tool_result"):
                return [*_refusal_reasons(results), *_own_answers(record)]
            return object_at(record, "message").get("content")
        case "attachment":
            return _queued_prompt(object_at(record, "attachment"))
        case "queue-operation":
            return record.get("content") if record.get("operation") == "enqueue" else None
    if is_history(record) and not (display := text_at(record, "display")).startswith("!"):
        return _SLASH_COMMAND.sub("", display)
    return None


def _queued_prompt(attachment: Record) -> Any:
    is_prompt = attachment.get("commandMode") in (None, "prompt")
    if attachment.get("type") == "queued_command" and is_prompt and _is_human(attachment):
        return attachment.get("prompt") or attachment.get("content")
    return None


def _refusal_reasons(results: list[Record]) -> list[str]:
    errors = (text for r in results if r.get("is_error") for text in _texts(r.get("content")))
    reasons = (_REASON.search(text) for text in errors if text.startswith(REFUSAL))
    return [reason[1] for reason in reasons if reason]


def _own_answers(record: Record) -> list[Any]:
    """Answers to the agent's questions, but for those picked from the agent's own options."""
    result = object_at(record, "toolUseResult")
    options = (o for q in _objects(result.get("questions")) for o in _objects(q.get("options")))
    labels = [option.get("label") for option in options]
    return [answer for answer in object_at(result, "answers").values() if answer not in labels]


def _objects(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _texts(content: Any) -> list[str]:
    blocks = content if isinstance(content, list) else [content]
    texts = (block.get("text") if isinstance(block, dict) else block for block in blocks)
    return [text for text in texts if isinstance(text, str)]


def _without_injections(text: str) -> str:
    text = text.strip()
    if _NOT_TYPED_START.match(text):
        return ""
    if "<" in text:
        text = _INJECTED.sub(_typed_part, text)
    if "#" in text:
        text = _PASTED.sub("", text)
    return text.replace("\r\n", "\n").strip()


def _typed_part(tagged: re.Match[str]) -> str:
    if tagged[1] not in _TYPED_TAGS:
        return ""
    return tagged[0].partition(">")[2].removesuffix(f"</{tagged[1]}>")
