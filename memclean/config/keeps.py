"""A remembered decision as a table of plain values, the same in JSON and in TOML."""

from datetime import date
from typing import Any

from msgspec.structs import asdict

from memclean.config.table import Table
from memclean.model.settings import Keep


def keep_from(table: Table) -> Keep:
    table.allow("id", "rule", "path", "basis", "decided", "reason", "until", "wrong")
    return Keep(
        id=table.required("id", str),
        rule=table.required("rule", str),
        path=table.required("path", str),
        basis=table.required("basis", str),
        decided=table.day("decided") or date.min,
        reason=table.get("reason", str) or "",
        until=table.day("until"),
        wrong=table.get("wrong", bool) or False,
    )


def keep_values(keep: Keep) -> dict[str, Any]:
    values = {key: value for key, value in asdict(keep).items() if value}
    return {key: v.isoformat() if isinstance(v, date) else v for key, v in values.items()}
