"""All layouts. A run needs the rules of one, so each is imported when it is first asked for."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from memclean.layouts.layout import Layout
from memclean.model.machine import Machine

# In the order in which a folder is tried against them.
_NAMES = ("records", "schema", "state", "wiki", "notes", "plain")


class _Layouts(Mapping[str, Layout]):
    def __getitem__(self, name: str) -> Layout:
        if name not in _NAMES:
            raise KeyError(name)
        layout: Layout = getattr(import_module(f"memclean.layouts.{name}.layout"), name.upper())
        return layout

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)


LAYOUTS: Mapping[str, Layout] = _Layouts()


def recognise(machine: Machine) -> Layout | None:
    """None for a folder that holds no memory at all."""
    for name in _NAMES:
        if import_module(f"memclean.layouts.{name}.recognise").recognises(machine):
            return LAYOUTS[name]
    return None
