"""Notes that should be in the store and are not."""

from memclean.rules.elsewhere.files_vanished import FILES_VANISHED

ELSEWHERE_RULES = (FILES_VANISHED,)
