"""Dates, paths, names and states that time has overtaken."""

from memclean.rules.rule import Rule
from memclean.rules.stale.fix_recipe import FIX_RECIPE
from memclean.rules.stale.past_date import PAST_DATE
from memclean.rules.stale.path_gone import PATH_GONE
from memclean.rules.stale.path_moved import PATH_MOVED
from memclean.rules.stale.pinned_path import PINNED_PATH
from memclean.rules.stale.reference_missing import REFERENCE_MISSING
from memclean.rules.stale.relative_date import RELATIVE_DATE
from memclean.rules.stale.retired import RETIRED
from memclean.rules.stale.status_old import STATUS_OLD
from memclean.rules.stale.status_overtaken import STATUS_OVERTAKEN
from memclean.rules.stale.symbol_gone import SYMBOL_GONE

STALE_RULES: tuple[Rule, ...] = (
    RETIRED,
    STATUS_OVERTAKEN,
    PAST_DATE,
    PATH_MOVED,
    PATH_GONE,
    REFERENCE_MISSING,
    RELATIVE_DATE,
    SYMBOL_GONE,
    STATUS_OLD,
    FIX_RECIPE,
    PINNED_PATH,
)
