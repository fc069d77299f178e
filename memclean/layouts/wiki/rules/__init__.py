"""What can be wrong with a wiki page, and with the plain notes beside it."""

from msgspec.structs import replace

from memclean.layouts.notes.layout import NOTES
from memclean.layouts.wiki.rules.answer_shaped import ANSWER_SHAPED
from memclean.layouts.wiki.rules.field_misplaced import FIELD_MISPLACED
from memclean.layouts.wiki.rules.inverted_tier import INVERTED_TIER
from memclean.layouts.wiki.rules.one_sided_link import ONE_SIDED_LINK
from memclean.layouts.wiki.rules.plain_notes import on_plain_notes, repairing_plain_notes
from memclean.layouts.wiki.rules.wrong_scope import WRONG_SCOPE
from memclean.model.finding import Severity
from memclean.rules.files import FILE_RULES
from memclean.rules.frontmatter import FRONTMATTER_RULES
from memclean.rules.frontmatter.section_missing import SECTION_MISSING
from memclean.rules.index.broken_link import BROKEN_LINK
from memclean.rules.rule import Rule
from memclean.rules.strays import STRAY_FILE

_ON_PAGES: tuple[Rule, ...] = (
    *FILE_RULES,
    STRAY_FILE,
    *map(repairing_plain_notes, FRONTMATTER_RULES),
    FIELD_MISPLACED,
    INVERTED_TIER,
    replace(SECTION_MISSING, heading="Missing sections", severity=Severity.WARNING),
    ONE_SIDED_LINK,
    ANSWER_SHAPED,
    WRONG_SCOPE,
    repairing_plain_notes(BROKEN_LINK),
)
_NAMES = {rule.name for rule in _ON_PAGES}

RULES = (*_ON_PAGES, *(on_plain_notes(rule) for rule in NOTES.rules if rule.name not in _NAMES))
