"""What is known about a note: what speaks against it, what else says the same, and its age."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from memclean.audit.run import Audit
from memclean.model.passage import Passage, PassageKind
from memclean.model.project import Commit
from memclean.rules.duplicates.nearest import nearest_to
from memclean.store.activity import activity_of
from memclean.store.document import Document
from memclean.store.links.graph import graph_of
from memclean.store.links.reach import unreached
from memclean.store.passages import store_passages
from memclean.store.status import retirement_of
from memclean.store.store import MEMORY_ROLES, Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import clipped, counted, listed
from memclean.tui.views.finding import clue_row, finding_row
from memclean.tui.views.note import age_rows, note_rows
from memclean.tui.views.outline import gist_of
from memclean.tui.views.rows import Row, Rows, said, section, words
from memclean.workflow.note_queue import Reason, findings_about

_LINK = lazy_regex(r"\[([^\[\]]{1,300})\]\(([^()]{1,300})\)")
_CLUES = 3
_COMMITS = 5
_QUOTE = 220


def details_rows(audit: Audit, note: Document, reasons: Sequence[Reason] = ()) -> Rows:
    """Sections, each after a blank row. `reasons` are those that the review queue gives."""
    store = audit.store
    is_memory = store.role(note) in MEMORY_ROLES
    sections = {
        "Against it": _against_rows(audit, note, reasons),
        **(_neighbour_sections(store, note) if is_memory else {}),
        "The project since": _activity_rows(store, note) if is_memory else [],
    }
    return [row for title, rows in sections.items() if rows for row in (*section(title), *rows)]


def reading_rows(store: Store, note: Document, sought: Sequence[str] = ()) -> Rows:
    """The note between its hook and its age."""
    sources = sorted({edge.source.path for edge in graph_of(store).inbound(note.path)})
    links = Row(words(listed(sources) or "nothing"), Text("Linked by ", "quiet"))
    age = [*section("Age"), *age_rows(store, note), links]
    return [*_hook_rows(store, note), *note_rows(note, sought), *age]


def _hook_rows(store: Store, note: Document) -> Rows:
    """The index lines that list the note, which the agent reads in its place."""
    if not store.index or store.role(note) not in MEMORY_ROLES:
        return []
    hooks = [passage for passage in store_passages(store) if note.path in passage.notes]
    texts = [words(_line_text(hook)) for hook in hooks] or [_no_hook(store, note)]
    return [Row(Text.assemble(("Hook ", "heading"), text), fill="shaded") for text in texts]


def _no_hook(store: Store, note: Document) -> Text:
    if note in store.derived(unreached):
        return Text("No index lists it.", "warning")
    why = "it is retired" if retirement_of(store, note) else "the agent is led to it another way"
    return Text(f"None of its own; {why}.", "quiet")


def _against_rows(audit: Audit, note: Document, reasons: Sequence[Reason]) -> Rows:
    rows: Rows = []
    ranks = {reason.finding.id: at for at, reason in enumerate(reasons) if reason.finding}
    findings = findings_about(audit, note.path)
    for finding in sorted(findings, key=lambda finding: ranks.get(finding.id, len(reasons))):
        if finding.rule == "overlap":
            # A topic's quotes are the nearest notes, which have their own section.
            rows.append(said(f"In a topic: {gist_of(finding)}", "", "≈ "))
            continue
        clues = [clue for clue in finding.evidence if not clue.repeats(finding)][:_CLUES]
        rows += [partial(finding_row, finding, note.path), *(partial(clue_row, c) for c in clues)]
    rows += (said(reason.text, "", "· ") for reason in reasons if not reason.finding)
    return rows or [said("No finding is open against it.", "good", "✓ ")]


def _neighbour_sections(store: Store, note: Document) -> dict[str, Rows]:
    nearest = nearest_to(store, note.path)
    return {
        "Nearest notes": [_passage_row(store, one) for one in nearest.notes],
        "Nearest instructions": [_passage_row(store, one) for one in nearest.instruction_lines],
        "Also in the index": [
            _passage_row(store, line)
            for line in nearest.index_lines
            if not any(other.path in line.notes for other in nearest.notes)
        ],
    }


def _passage_row(store: Store, passage: Passage) -> Row:
    is_note = passage.kind is PassageKind.NOTE
    summary = store.documents[passage.path].field("description") if is_note else ""
    text = clipped(summary, _QUOTE) or _line_text(passage)
    place = passage.place.rpartition("/")[2] if is_note else passage.place
    return Row(Text.assemble(words(text), words(f"  {place}", "path")), Text("• ", "info"))


def _line_text(passage: Passage) -> str:
    """Without its bullet and its links' targets, and without a label that only names a file."""
    text = _LINK.sub(lambda link: "" if _names_its_file(*link.groups()) else link[1], passage.text)
    return clipped(text.lstrip("-—: "), _QUOTE)


def _names_its_file(label: str, target: str) -> bool:
    return label in (target, target.rpartition("/")[2])


def _activity_rows(store: Store, note: Document) -> Rows:
    if (activity := activity_of(store, note)) is None:
        return []
    commits, touching = activity.commits, activity.touching
    if not commits:
        return [said(f"No commit since {activity.since.date()}.", "quiet")]
    cited = f"{len(touching):,} changed what it cites:" if touching else "the newest:"
    rows: Rows = [said(f"{counted(len(commits), 'commit')} since {activity.since.date()}; {cited}")]
    shown = [(one.commit, one.paths) for one in touching] or [(c, ()) for c in commits[:_CLUES]]
    return [*rows, *(_commit_row(*one) for one in shown[:_COMMITS])]


def _commit_row(commit: Commit, paths: Sequence[str]) -> Row:
    text = Text.assemble(
        words(clipped(commit.subject, 100)), words(f"  {listed(paths, 2)}", "path")
    )
    return Row(text, Text(f"{commit.when:%m-%d} {commit.id[:7]} ", "quiet"))
