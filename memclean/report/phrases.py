"""Wording that the reports and the TUI share. Nothing here is escaped yet."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from memclean.model.finding import Clue, Finding, Severity
from memclean.model.group import Change
from memclean.model.settings import Keep
from memclean.store.index_load import Load
from memclean.store.store import Role, Store
from memclean.text.tokens import about_tokens
from memclean.text.wording import counted
from memclean.workflow.changes import Changes
from memclean.workflow.preview import Effect
from memclean.workflow.since import Since

SYMBOLS = {Severity.CRITICAL: "●", Severity.WARNING: "▲", Severity.INFO: "○"}
_METER_CELLS = 10


def place_of(finding: Finding) -> str:
    return f"{finding.path}:{finding.line}" if finding.line else finding.path


def tally(findings: Iterable[Finding]) -> str:
    """The findings counted by severity, as in "1 critical, 2 warnings"."""
    counts = Counter(finding.severity for finding in findings)
    plurals = {Severity.WARNING: "warnings"}
    parts = [counted(counts[s], s, plurals.get(s, s)) for s in Severity if counts[s]]
    return ", ".join(parts) or "no findings"


def origin_of(clue: Clue) -> str:
    """Where a clue comes from: its source, place, day and conversation."""
    place = clue.path and (f"{clue.path}:{clue.line}" if clue.line else clue.path)
    conversation = clue.conversation and f"conversation {clue.conversation}"
    parts = [clue.source, None if place and place in clue.source else place, (clue.when or "")[:10]]
    return ", ".join(filter(None, [*parts, conversation]))


def clue_line(clue: Clue) -> str:
    return f"{origin}: {clue.text}" if (origin := origin_of(clue)) else clue.text


def keep_line(keep: Keep) -> str:
    verb = "Marked as wrong" if keep.wrong else "Kept"
    until = f", until {keep.until}" if keep.until else ""
    return f"{verb} on {keep.decided}{until}" + (f": {keep.reason}" if keep.reason else "")


def effect_line(effect: Effect) -> str:
    """What a group resolves and creates.

    Only what the rules show. They do not read for meaning, so it promises no more.
    """
    parts = [f"Resolves {counted(len(effect.resolves), 'finding')}"] if effect.resolves else []
    parts += [f"Creates {tally(effect.creates)}"] if effect.creates else []
    parts += [tokens_change(*effect.tokens)] if len(set(effect.tokens)) > 1 else []
    return " · ".join([*parts, "Meaning is not checked"])


def tokens_change(before: int, after: int) -> str:
    """The tokens before and after, as in "~3,400 → ~2,900 tokens"."""
    return ("" if before == after else f"~{before:,} → ") + about_tokens(after)


def change_verb(change: Change) -> str:
    return "creates" if change.before is None else "removes" if change.after is None else "edits"


def size_line(store: Store) -> str:
    archived = len(store.having(Role.ARCHIVED))
    size = (
        counted(len(store.memories), "note")
        if store.memories
        else counted(len(store.documents), "file")
    )
    return size + (f", {archived:,} archived" if archived else "")


def meter(share: float) -> str:
    """A bar of ten cells, filled to the share."""
    cells = min(_METER_CELLS, round(share * _METER_CELLS + 0.49))
    return "■" * cells + "·" * (_METER_CELLS - cells)


def load_line(load: Load) -> str:
    """How much of the index is used, by the limit that binds first."""
    by_lines = load.lines / load.line_limit == load.share
    used = (
        f"{load.lines:,}/{load.line_limit:,} lines"
        if by_lines
        else f"{load.size:,}/{load.size_limit:,} chars"
    )
    return used + (f" · {len(load.cut):,} never load" if load.cut else "")


def changes_title(changes: Changes) -> str:
    return f"Changed by others since {changes.unseen.taken.date()}"


def since_line(since: Since) -> str:
    files = "" if since.gap else f"{counted(len(since.changes), 'file')} changed, "
    findings = f"{counted(len(since.resolved), 'finding')} gone, {len(since.new):,} new"
    return f"Since the report: {files}{findings}."


def with_tilde(path: str | Path) -> str:
    """The path with `~` for the home folder."""
    home = str(Path.home())
    is_at_home = f"{path}{os.sep}".startswith(home + os.sep)
    return "~" + str(path).removeprefix(home) if is_at_home else str(path)
