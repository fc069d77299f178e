"""What a key starts: dialogs and work, step by step."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = ["deciding", "editing", "opening", "settling"]

if TYPE_CHECKING:
    from memclean.tui.flows import deciding, editing, opening, settling
else:

    def __getattr__(name: str) -> ModuleType:
        """`flows.editing` imports that module, and its dialogs, when a key first needs it."""
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
