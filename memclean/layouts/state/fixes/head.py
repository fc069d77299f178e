"""New frontmatter, from whatever can still be read of the old."""

from typing import NamedTuple

from memclean.layouts.state.file_format import FORMAT_VERSION, KEYS, in_order
from memclean.layouts.state.validate import Validation, value_flaw
from memclean.store.document import Document
from memclean.text.splice import Splice, spliced
from memclean.text.wording import counted


class Head(NamedTuple):
    text: str
    lost: list[str]


def recovered_head(document: Document, validation: Validation, now: str) -> Head:
    outline = validation.outline
    kept = {key: outline.values[key].text for key in KEYS if not value_flaw(outline, key)}
    lost = []
    if "hefesto_version" not in kept:
        lost.append(f"the format's version (now {FORMAT_VERSION})")
    if "initialized" not in kept:
        lost.append("the time of initialization (the present time stands in)")
    initialized = kept.get("initialized", now)
    others = _other_lines(document, validation)
    if others and validation.has("frontmatter-invalid", "state-empty"):
        lost.append(counted(others.count("\n"), "line") + " of the broken frontmatter")
        others = ""
    text = (
        f'---\nhefesto_version: "{kept.get("hefesto_version", FORMAT_VERSION)}"\n'
        f"initialized: {initialized}\n"
        f"last_updated: {now if in_order(initialized, now) else initialized}\n"
        f"{others}---\n"
    )
    return Head(text, lost)


def _other_lines(document: Document, validation: Validation) -> str:
    head = document.source[: validation.outline.head_end]
    if document.header and not validation.has("frontmatter-invalid", "frontmatter-missing"):
        own = [f for f in document.header.fields if f.key in KEYS and f.parent is None]
        head = spliced(head, [Splice(field.start, field.end) for field in own])
    lines = (line for line in head.split("\n") if line.strip("- \t"))
    return "".join(f"{line}\n" for line in lines if line.partition(":")[0].strip() not in KEYS)
