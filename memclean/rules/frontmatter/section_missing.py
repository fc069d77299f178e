"""A feedback or project note that does not say why, or how to apply it."""

import re
from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule, each
from memclean.store.document import Document
from memclean.store.store import Role, Store

_TYPES = ("feedback", "project")
_WORDS = {
    "Why": r"why\b|reasons?\b|rationale\b|为什么|為什麼|原因|理由|なぜ|이유",
    "How to apply": (
        r"(?:how|when|where) to (?:apply|use)\b|how (?:it|this) applies|(?:how|apply)(?=\**:)"
        r"|如何应用|如何應用|適用方法|적용 방법"
    ),
}


def _label(words: str) -> re.Pattern[str]:
    """As a heading, in bold anywhere, or opening a line and followed by a colon."""
    words = f"(?i:{words})"
    heading = rf"#{{1,6}} [^\w\n]{{0,6}}+{words}"
    plain = rf"_{{0,2}}{words}[^\n:：]{{0,40}}+[:：]"
    return re.compile(rf"\n[ \t>*+\d.)-]{{0,12}}+(?:{heading}|{plain})|\*\*{words}|\. {words}:")


_LABELS = {name: _label(words) for name, words in _WORDS.items()}


def check(note: Document, _store: Store) -> Iterator[Finding]:
    if note.type not in _TYPES:
        return
    if missing := [f'"{name}"' for name in _LABELS if not _has_section(note, name)]:
        message = f"No {' or '.join(missing)} section."
        yield SECTION_MISSING.finding(note.path, message)


def _has_section(note: Document, name: str) -> bool:
    # The usual case needs no copy of the note with its code blanked.
    at = note.text.find(f"**{name}", note.body_start)
    if at >= 0 and not any(span.start <= at < span.end for span in note.code_spans):
        return True
    return f"**{name}" in note.prose or bool(_LABELS[name].search(note.prose))


SECTION_MISSING = Rule(
    name="section-missing",
    severity=Severity.INFO,
    heading="No Why or How to apply",
    finds=(
        'A feedback or project note with no "Why" or no "How to apply". '
        'Headings, bold or plain labels and variants such as "When to apply" all count.'
    ),
    why="Given a bare rule, the agent cannot judge the cases that the rule did not foresee.",
    repair="Edit the note and add them in your own words; memclean does not make up a reason.",
    check=each(check, Role.NOTE),
    is_one_row=True,
)
