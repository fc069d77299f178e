"""What can be wrong with a plain store, whichever agent keeps it."""

from memclean.layouts.plain.rules.content_near_limit import CONTENT_NEAR_LIMIT
from memclean.layouts.plain.rules.content_overflow import CONTENT_OVERFLOW
from memclean.rules.duplicates import DUPLICATE_RULES
from memclean.rules.files import FILE_RULES
from memclean.rules.index.archive_exposed import ARCHIVE_EXPOSED
from memclean.rules.missing_notes.files_vanished import FILES_VANISHED
from memclean.rules.rule import Rule
from memclean.rules.stale import STALE_RULES
from memclean.rules.strays import STRAY_FILE

RULES: tuple[Rule, ...] = (
    *FILE_RULES,
    CONTENT_OVERFLOW,
    CONTENT_NEAR_LIMIT,
    FILES_VANISHED,
    STRAY_FILE,
    ARCHIVE_EXPOSED,
    *DUPLICATE_RULES,
    *STALE_RULES,
)
