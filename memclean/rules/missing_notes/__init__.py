"""Notes that should be in the store and are not."""

from memclean.rules.missing_notes.files_vanished import FILES_VANISHED
from memclean.rules.missing_notes.stranded_store import STRANDED_STORE

MISSING_NOTES_RULES = (FILES_VANISHED, STRANDED_STORE)
