"""What the `notes` layout reads, finds and offers."""

from datetime import datetime

from memclean.layouts.layout import Layout
from memclean.layouts.notes.field_schema import schema_of
from memclean.layouts.notes.roles import classify
from memclean.model.machine import Machine
from memclean.model.settings import Settings
from memclean.rules.duplicates import DUPLICATE_RULES
from memclean.rules.feedback import FEEDBACK_RULES
from memclean.rules.files import FILE_RULES
from memclean.rules.frontmatter import FRONTMATTER_RULES
from memclean.rules.frontmatter.section_missing import SECTION_MISSING
from memclean.rules.index import INDEX_RULES
from memclean.rules.index.index_missing import IndexFacts, minds_case
from memclean.rules.missing_notes import MISSING_NOTES_RULES
from memclean.rules.stale import STALE_RULES
from memclean.rules.strays import STRAY_FILE
from memclean.store.index_load import loaded_lines


def _gather(machine: Machine, _settings: Settings, _now: datetime) -> IndexFacts:
    return IndexFacts(minds_case=minds_case(machine))


NOTES = Layout(
    name="notes",
    classify=classify,
    rules=(
        *FILE_RULES,
        STRAY_FILE,
        *MISSING_NOTES_RULES,
        *INDEX_RULES,
        *FEEDBACK_RULES,
        *DUPLICATE_RULES,
        *STALE_RULES,
        *FRONTMATTER_RULES,
        SECTION_MISSING,
    ),
    schema_of=schema_of,
    gather=_gather,
    has_load_limit=True,
    loads=loaded_lines,
    what_loads="the start of MEMORY.md",
)
