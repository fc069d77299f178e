"""What can be wrong with a schema store."""

from memclean.layouts.schema.rules.broken_link import BROKEN_LINK
from memclean.layouts.schema.rules.duplicate_identity import DUPLICATE_IDENTITY
from memclean.layouts.schema.rules.index import INDEX_MISSING, ORPHAN
from memclean.layouts.schema.rules.missing_identity import MISSING_IDENTITY
from memclean.layouts.schema.rules.over_ceiling import OVER_CEILING
from memclean.layouts.schema.rules.schema_differs import SCHEMA_DIFFERS
from memclean.layouts.schema.rules.stale_page import STALE_PAGE
from memclean.layouts.schema.rules.unsourced_claim import UNSOURCED_CLAIM
from memclean.rules.files import FILE_RULES
from memclean.rules.frontmatter import FRONTMATTER_RULES
from memclean.rules.index.dangling_link import DANGLING_LINK
from memclean.rules.missing_notes.files_vanished import FILES_VANISHED
from memclean.rules.rule import Rule
from memclean.rules.strays import STRAY_FILE

RULES: tuple[Rule, ...] = (
    *FILE_RULES,
    FILES_VANISHED,
    INDEX_MISSING,
    ORPHAN,
    DANGLING_LINK,
    BROKEN_LINK,
    *FRONTMATTER_RULES,
    MISSING_IDENTITY,
    DUPLICATE_IDENTITY,
    STALE_PAGE,
    UNSOURCED_CLAIM,
    OVER_CEILING,
    SCHEMA_DIFFERS,
    STRAY_FILE,
)
