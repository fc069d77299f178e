"""Notes that should be in the store and are not."""

from memclean.rules.elsewhere.files_vanished import FILES_VANISHED
from memclean.rules.elsewhere.stranded_store import STRANDED_STORE

ELSEWHERE_RULES = (FILES_VANISHED, STRANDED_STORE)
