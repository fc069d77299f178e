"""Regular expressions that are compiled when they are first used.

One audit uses few of the package's patterns, and compiling the others would take a sixth of its
time on a small store.
"""

import re
from typing import AnyStr, Generic, cast


class LazyRegex(Generic[AnyStr]):
    """Stands in for a compiled pattern. Reading `pattern` compiles nothing."""

    def __init__(self, pattern: AnyStr, flags: int) -> None:
        self.pattern: AnyStr = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> object:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found


def lazy_regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """`re.compile` for a module's constants. Call its methods: functions of `re` refuse it."""
    return cast("re.Pattern[AnyStr]", LazyRegex(pattern, flags))
