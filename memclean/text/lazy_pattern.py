"""Regular expressions that are compiled when first used. Most runs never use most of them."""

import re
from typing import Any, AnyStr, cast


class _Deferred:
    def __init__(self, source: str | bytes, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        # Called only for what is not yet set, so later calls go straight to the compiled pattern.
        value = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, value)
        return value


def lazy_pattern(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Stands in for `re.compile` at a module's top level."""
    return cast(re.Pattern[AnyStr], _Deferred(source, flags))
