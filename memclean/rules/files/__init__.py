"""What can be wrong with any file of any store."""

from memclean.rules.files.credential import CREDENTIAL
from memclean.rules.files.debris import DEBRIS
from memclean.rules.files.encoding import ENCODING
from memclean.rules.files.file_skipped import FILE_SKIPPED
from memclean.rules.files.hidden_text import HIDDEN_TEXT
from memclean.rules.files.merge_markers import MERGE_MARKERS
from memclean.rules.rule import Rule

FILE_RULES: tuple[Rule, ...] = (
    CREDENTIAL,
    FILE_SKIPPED,
    MERGE_MARKERS,
    HIDDEN_TEXT,
    ENCODING,
    DEBRIS,
)
