"""What can be wrong with a record store."""

from memclean.layouts.records.rules.stray_file import STRAY_FILE
from memclean.rules.files import FILE_RULES
from memclean.rules.rule import Rule

RULES: tuple[Rule, ...] = (*FILE_RULES, STRAY_FILE)
