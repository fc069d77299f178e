"""Bring what memclean knew of a store to the path that it was moved to."""

from memclean.config.decisions_file import Decisions, read_decisions, write_decisions
from memclean.history.history import History


def carry_over(history: History, former: History) -> None:
    """Its snapshots, groups and decisions. A decision made since the move wins."""
    history.prepare()
    old, new = read_decisions(former.folder), read_decisions(history.folder)
    skipped = list(dict.fromkeys([*old.skipped, *new.skipped]))
    write_decisions(history.folder, Decisions(old.keeps | new.keeps, old.pins | new.pins, skipped))
    history.absorb(former)
