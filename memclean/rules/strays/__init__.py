"""What editors, sync services and interrupted writes leave behind."""

from memclean.rules.strays.names import is_stray
from memclean.rules.strays.stray_file import STRAY_FILE

__all__ = ["STRAY_FILE", "is_stray"]
