"""Move a note's rule into an instruction file. The person pastes it there; memclean only looks."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from textwrap import indent

from msgspec import Struct

from memclean.agents.catalogue import agent_named
from memclean.edits.offer import Offer
from memclean.edits.removal import move_to_archive
from memclean.language.terms import terms_of
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.model.snapshot import StoreFile
from memclean.sources.machine import LocalMachine
from memclean.sources.small_files import small_text
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import Entry, entries_of
from memclean.store.links.graph import graph_of
from memclean.system.folders import claude_folder
from memclean.text.file_names import as_title, without_type
from memclean.text.splice import Splice, spliced
from memclean.text.wording import clipped, counted
from memclean.workflow.preview import Proposal
from memclean.workflow.proposals import requested
from memclean.workflow.workflow import Workflow

# The share of a passage's terms that another must have, to be taken for it. Text that the person
# has just added may be reworded; text that stood there before must be nearly the same.
_REWORDED, _SAME = 0.5, 0.9
_TEXT_BLOCKS = ("item", "row", "text")
_QUOTE = 200
_MISSING_SHOWN = 5


class Form(Enum):
    BULLET = auto()
    RULES_FILE = auto()
    SKILL = auto()


class Promotion(Struct, frozen=True, eq=False, dict=True):
    """A note on its way to one file."""

    note: Document
    file: Path
    name: str
    """The file, as the screen names it."""
    form: Form
    body: str
    """The note's body, without links to other notes."""
    before: str | None
    """The file's text at the start. None if there was no such file."""

    @property
    def text(self) -> str:
        """What the person pastes."""
        title = as_title(self.note.path)
        if self.form is Form.BULLET and self.body[:1] not in "#-*|`":
            return "- " + indent(re.sub(r"\n\n(?=\*\*)", "\n", self.body), "  ").lstrip() + "\n"
        if self.form is Form.SKILL:
            description = json.dumps(self.note.field("description") or title, ensure_ascii=False)
            return (
                f"---\nname: {_slug(self.note)}\ndescription: {description}\n---\n\n{self.body}\n"
            )
        is_untitled = self.form is Form.RULES_FILE and not self.body.startswith("#")
        return f"# {title}\n\n{self.body}\n" if is_untitled else f"{self.body}\n"

    def arrival(self) -> Entry | None:
        """Read the file, and return the passage that holds the note's rule, if one does."""
        now = _passages(_document(self.name, small_text(self.file)))
        held = [(_share(self._rule, entry.text), entry) for entry in now]
        enough = [(s, e) for s, e in held if s >= (_REWORDED if self._is_new(e) else _SAME)]
        return max(enough, key=lambda one: one[0])[1] if enough else None

    def archive(self) -> Proposal:
        """Propose to archive the note. The preview quotes the rule, and what did not go with it."""

        def plan(draft: Draft, _: Sequence[Finding]) -> None:
            if (rule := self.arrival()) is None:
                raise Refused(f"{self.name} does not have the rule any more")
            # A long file has most words somewhere, so only what came with the rule counts.
            came = (e for e in _passages(rule.document) if e is rule or self._is_new(e))
            there = "\n".join(entry.text for entry in came)
            own = _passages(_document(self.note.path, self.body))
            missing = [entry.text for entry in own if _share(entry.text, there) < _SAME]
            draft.remarks.append(f"{self.name}:{rule.line} says: “{clipped(rule.text, _QUOTE)}”")
            if missing:
                draft.remarks.append(f"{counted(len(missing), 'passage')} did not go there whole:")
            draft.remarks += (f"“{clipped(text, _QUOTE)}”" for text in missing[:_MISSING_SHOWN])
            move_to_archive(draft, self.note.path)

        title = f"Archive {self.note.path}, promoted to {self.name}"
        return requested(Offer("archive", title, (), plan), self.note)

    def _is_new(self, passage: Entry) -> bool:
        return passage.text.strip() not in self._old_passages

    @cached_property
    def _old_passages(self) -> set[str]:
        return {entry.text.strip() for entry in _passages(_document(self.name, self.before))}

    @cached_property
    def _rule(self) -> str:
        """The note's first passage."""
        return next((entry.text for entry in _passages(_document("", self.body))), self.body)


def promotions_of(workflow: Workflow, note: Document) -> list[Promotion]:
    """Return one for each usual place: the files that load, a new rules file and a new skill."""
    files = {Path(os.path.realpath(file)): file for file in _usual_files(workflow, note)}
    root = workflow.location.root
    outside = (file for real, file in files.items() if not real.is_relative_to(root))
    return [promotion_to(workflow, note, file) for file in outside]


def promotion_to(workflow: Workflow, note: Document, file: Path) -> Promotion:
    """A relative path counts from the project."""
    project = workflow.location.project
    file = Path(os.path.abspath((project or Path()) / os.path.expanduser(file)))
    if note not in workflow.store.memories:
        raise Refused(f"{note.path} is not a live note")
    if note.text != note.source:
        raise Refused(f"{note.path} holds a secret or unreadable text; edit that out first")
    if not note.body.strip():
        raise Refused(f"{note.path} has no text to promote")
    if Path(os.path.realpath(file)).is_relative_to(workflow.location.root):
        raise Refused(f"{file} is inside the store")
    before = small_text(file)
    if before is None and os.path.exists(file):
        raise Refused(f"{file} is not a file that can be read")
    form = Form.BULLET
    if before is None and (file.name == "SKILL.md" or file.parent.name == "rules"):
        form = Form.SKILL if file.name == "SKILL.md" else Form.RULES_FILE
    return Promotion(note, file, _name(file, project), form, _unlinked(workflow, note), before)


def _usual_files(workflow: Workflow, note: Document) -> Iterator[Path]:
    project, known = workflow.location.project, workflow.store.evidence.project
    agent = agent_named(workflow.location.kept_by)
    theirs = agent.instructions(LocalMachine(project or Path.home())) if agent else None
    # Another agent would lose a rule that went to Claude Code's files.
    if theirs is not None:
        yield from (file for file in theirs if (project or file.is_file()) and not file.is_dir())
        return
    names = [file.name for file in known.instructions] if known else []
    loaded = [Path(known.root, os.path.expanduser(name)) for name in names if known]
    own = [file for file in loaded if project and file.is_relative_to(project)]
    folder = project / ".claude" if project else claude_folder()
    # A new CLAUDE.md would stop Claude Code from loading the project's AGENTS.md.
    yield from own[:1] or ([project / "CLAUDE.md"] if project else [])
    yield claude_folder() / "CLAUDE.md"
    yield folder / "rules" / f"{_slug(note)}.md"
    yield folder / "skills" / _slug(note) / "SKILL.md"
    yield from loaded


def _unlinked(workflow: Workflow, note: Document) -> str:
    """A link to another note would lead nowhere from outside the store."""
    links = (edge.link for edge in graph_of(workflow.store).outbound(note) if edge.path)
    splices = [
        Splice(link.start, link.end, link.label or link.target)
        for link in links
        if link.kind in ("markdown", "wiki") and link.start >= note.body_start
    ]
    return spliced(note.text, splices)[note.body_start :].strip()


def _name(file: Path, project: Path | None) -> str:
    for base, prefix in ((project, ""), (Path.home(), "~/")):
        if base and file.is_relative_to(base):
            return prefix + file.relative_to(base).as_posix()
    return str(file)


def _slug(note: Document) -> str:
    return re.sub(r"[\W_]+", "-", without_type(note.stem)).strip("-").lower() or "rule"


def _document(name: str, text: str | None) -> Document:
    return Document(name, StoreFile((text or "").encode(errors="replace")))


def _passages(document: Document) -> list[Entry]:
    return [entry for entry in entries_of(document) if entry.block.kind in _TEXT_BLOCKS]


def _share(text: str, other: str) -> float:
    terms = terms_of(text)
    return len(terms & terms_of(other)) / len(terms) if terms else float(text.strip() in other)
