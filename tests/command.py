"""Run the command line in this process."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from memclean.cli.entry import run
from tests.stores import indexed, note, write_tree
from tests.transcripts import folder_of, jsonl, said

SOUND = indexed({"tea.md": note("tea", "Drinks green tea.")})
ORPHANED = {**SOUND, "bike.md": note("bike", "Cycles to the office.")}
ROTTEN = {**ORPHANED, "MEMORY.md": SOUND["MEMORY.md"] + "- [Old](old.md) — gone\n"}


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def memclean(*arguments, answers=""):
    """`answers` is standard input: text, or a stream."""
    out, err = io.StringIO(), io.StringIO()
    stdin = io.StringIO(answers) if isinstance(answers, str) else answers
    with redirect_stdout(out), redirect_stderr(err), patch.object(sys, "stdin", stdin):
        status = run([str(argument) for argument in arguments])
    return Ran(status, out.getvalue(), err.getvalue())


def report(*arguments):
    return memclean("audit", *arguments, "--format", "json").json


def findings(rule, *arguments):
    return [finding for finding in report(*arguments)["findings"] if finding["rule"] == rule]


def group_of(mechanism, *arguments):
    return next(g["id"] for g in report(*arguments)["groups"] if g["mechanism"] == mechanism)


def apply(mechanism, *arguments):
    """The report after applying the first group of that mechanism."""
    confirm = ("--confirm", group_of(mechanism, *arguments))
    done = memclean("apply", *arguments, *confirm, "--format", "json").json
    assert done["applied"], done["diagnostic"]
    return done


def store_for(project, files=SOUND, exists=True):
    """A project's store where Claude Code keeps it, with a transcript that names the project."""
    if exists:
        project.mkdir(parents=True, exist_ok=True)
    write_tree(folder_of(project), {"one.jsonl": jsonl([said("Hello.", cwd=str(project))])})
    return write_tree(folder_of(project) / "memory", files)
