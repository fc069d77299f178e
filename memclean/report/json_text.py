"""A report as JSON text."""

import json
from typing import Any

Json = dict[str, Any]


def dumped(value: Json) -> str:
    """The JSON text, in ASCII, so that no escape code or bidi control reaches a terminal raw."""
    return json.dumps(value, indent=1)
