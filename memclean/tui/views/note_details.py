"""What is known about a note: its age, who links to it, and the findings against it."""

from functools import partial

from rich.text import Text

from memclean.audit.run import Audit
from memclean.store.document import Document
from memclean.store.links.graph import graph_of
from memclean.text.wording import listed
from memclean.tui.views.finding import clue_row, finding_row
from memclean.tui.views.note import age_rows
from memclean.tui.views.rows import Row, Rows, said, words
from memclean.workflow.note_queue import findings_about

_CLUES = 6


def details_rows(audit: Audit, note: Document) -> Rows:
    store = audit.store
    sources = sorted({edge.source.path for edge in graph_of(store).inbound(note.path)})
    rows = age_rows(store, note)
    rows.append(Row(words(listed(sources) or "nothing"), Text("Linked by ", "quiet")))
    findings = findings_about(audit, note.path)
    for finding in findings:
        rows.append(partial(finding_row, finding, note.path))
        clues = [clue for clue in finding.evidence if not clue.repeats(finding)]
        rows += (partial(clue_row, clue) for clue in clues[:_CLUES])
    return rows if findings else [*rows, said("No finding is open against it.", "good", "✓ ")]
