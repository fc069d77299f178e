"""Set a demo up as a person would find their own store: reviewed before, and changed since."""

from datetime import datetime
from pathlib import Path

from memclean.demo.bundle import unpack
from memclean.workflow import advice
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow

RECORDED = "a recording made for this demo"


def prepare(layout: str, home: Path, now: datetime) -> Path:
    """Unpack a demo with its earlier review and its recorded opinion, and return its store.

    Both are kept in the state folder, so call it inside `living_in(home)`.
    """
    root = unpack(layout, home, now, _review)
    if (answer := home / "opinion.json").exists():
        workflow = Workflow(Request(str(root), now=now), may_write=False)
        text = answer.read_text(encoding="utf-8")
        advice.record(workflow, advice.reply_from(workflow.audit, text, RECORDED))
    return root


def _review(root: Path, when: datetime) -> None:
    Workflow(Request(str(root), now=when), may_write=True).take_snapshot()
