"""The index, and the links that lead from it."""

from memclean.rules.index.archive_exposed import ARCHIVE_EXPOSED
from memclean.rules.index.broken_link import BROKEN_LINK
from memclean.rules.index.dangling_link import DANGLING_LINK
from memclean.rules.index.index_duplicate import INDEX_DUPLICATE
from memclean.rules.index.index_line_cut import INDEX_LINE_CUT
from memclean.rules.index.index_line_joined import INDEX_LINE_JOINED
from memclean.rules.index.index_line_long import INDEX_LINE_LONG
from memclean.rules.index.index_missing import INDEX_MISSING
from memclean.rules.index.index_near_limit import INDEX_NEAR_LIMIT
from memclean.rules.index.index_overflow import INDEX_OVERFLOW
from memclean.rules.index.orphan import ORPHAN
from memclean.rules.rule import Rule

INDEX_RULES: tuple[Rule, ...] = (
    INDEX_MISSING,
    DANGLING_LINK,
    INDEX_OVERFLOW,
    INDEX_NEAR_LIMIT,
    ORPHAN,
    INDEX_DUPLICATE,
    BROKEN_LINK,
    INDEX_LINE_JOINED,
    INDEX_LINE_CUT,
    INDEX_LINE_LONG,
    ARCHIVE_EXPOSED,
)
