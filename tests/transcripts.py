"""Write transcripts as Claude Code does."""

import json
from datetime import timedelta

from memclean.layouts.notes.layout import NOTES
from memclean.model.machine import Location
from memclean.model.snapshot import Scope
from memclean.sources.folder import read_folder
from memclean.sources.slug import slug_of
from memclean.sources.transcripts import read_sessions
from memclean.store.store import Store
from memclean.system.folders import claude_folder
from tests.stores import NOW, WRITTEN, indexed, note, write_tree

RULE = note("pnpm", "Always use pnpm, never npm.", "feedback")
AGAINST = "Stop using pnpm."


def day(number):
    """That many days after the notes were written."""
    return WRITTEN + timedelta(days=number, milliseconds=250)


def record(kind, when=1, session="one", **fields):
    stamp = day(when).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return {"isSidechain": False, "sessionId": session, "type": kind, "timestamp": stamp, **fields}


def said(content=AGAINST, when=1, **fields):
    return record("user", when, message={"role": "user", "content": content}, **fields)


def call(tool, path, when=1, **fields):
    block = {"type": "tool_use", "id": f"id{when}", "name": tool, "input": {"file_path": str(path)}}
    return record("assistant", when, message={"role": "assistant", "content": [block]}, **fields)


def result(when=1, content="Done.", is_error=False, **fields):
    block = {"tool_use_id": f"id{when}", "type": "tool_result", "content": content}
    return said([{**block, "is_error": is_error}], when, **fields)


def jsonl(records, **style):
    style = {"separators": (",", ":"), "ensure_ascii": False, **style}
    return "".join(json.dumps(entry, **style) + "\n" for entry in records)


def folder_of(directory):
    return claude_folder() / "projects" / slug_of(directory)


class Workspace:
    """A git repository, and its store with one feedback note."""

    def __init__(self, root):
        self.project = write_tree(root, {".git/HEAD": "ref: refs/heads/main\n"})
        self.folder = folder_of(root)
        self.store = write_tree(self.folder / "memory", indexed({"pnpm.md": RULE}))

    def write(self, *records, name="one.jsonl", directory=None):
        cwd = directory or self.project
        write_tree(folder_of(cwd), {name: jsonl({"cwd": str(cwd), **r} for r in records)})
        return folder_of(cwd) / name

    def write_history(self, *entries):
        rows = ({"display": AGAINST, "project": str(self.project), **entry} for entry in entries)
        write_tree(claude_folder(), {"history.jsonl": jsonl(rows)})

    def read(self, location=None, **options):
        store = Store(read_folder(self.store, Scope()), NOW, NOTES.classify)
        return read_sessions(location or Location(self.store, self.project), store, **options)

    def texts(self, **options):
        return [message.text for message in self.read(**options).typed]

    def conversations(self, **options):
        return sorted(message.conversation for message in self.read(**options).typed)
