"""A small store, answers about it, and commands that stand in for an advisor."""

import json
import sys

from memclean.system.folders import config_folder
from tests.command import memclean, report
from tests.platforms import put_on_path
from tests.stores import note, write_tree

FILES = {
    "MEMORY.md": (
        "- [Deploy](deploy.md) — ship every Friday\n"
        "- [Freeze](freeze.md) — when we release\n"
        "- [Tea](tea.md) — what to offer\n"
        "- [Drinks](drinks.md) — ask Sam first\n"
    ),
    "deploy.md": note("deploy", "Release every Friday afternoon.\nSee [drinks](drinks.md) too."),
    "freeze.md": note("freeze", "No more Friday releases: we ship on\nTuesdays now."),
    "tea.md": note("tea", "Drinks green tea."),
    "drinks.md": note("drinks", "Likes sencha. Steep it at 70 degrees with `kettle --low`."),
}


def finding(kind, quotes, edits=(), archive=(), why="They differ."):
    return {
        "kind": kind,
        "why": why,
        "quotes": [{"path": path, "text": text} for path, text in quotes.items()],
        "edits": [dict(zip(("path", "old", "new"), edit, strict=True)) for edit in edits],
        "archive": list(archive),
    }


CONFLICT = finding(
    "conflict",
    {"deploy.md": "Release every Friday afternoon.", "freeze.md": "we ship on Tuesdays now."},
    [
        ("deploy.md", "every Friday afternoon", "on Tuesdays"),
        ("MEMORY.md", "every Friday", "on Tuesdays"),
    ],
)
DUPLICATE = finding(
    "duplicate",
    {"drinks.md": "Likes sencha.", "tea.md": "Drinks green tea."},
    [("tea.md", "Drinks green tea.", "Drinks green tea. Likes sencha.")],
    ["drinks.md"],
    why="Both say what to drink.",
)


def way(holds, path, old, new):
    return {"holds": holds, "edits": [{"path": path, "old": old, "new": new}]}


EITHER = {
    **CONFLICT,
    "edits": [],
    "ways": [
        way("Tuesdays", "deploy.md", "every Friday afternoon", "on Tuesdays"),
        way(
            "Fridays", "freeze.md", "No more Friday releases: we ship on\nTuesdays now.", "Fridays."
        ),
    ],
}


def answer(*findings, **more):
    return json.dumps({**more, "findings": findings})


def hand_in(store, *findings, **more):
    return memclean("advise", store, "--answer", "-", answers=answer(*findings, **more))


def advise(store, advisor, *options):
    return memclean("advise", store, "--advisor", advisor.command, "--yes", *options)


def opinions(store, *options):
    return [f for f in report(store, *options)["findings"] if f.get("source") == "advisor"]


def drafts(store):
    return [group for group in report(store)["groups"] if group["mechanism"] == "advised"]


class StandIn:
    """A command that saves each brief that it reads, and then runs `code`."""

    def __init__(self, folder, code, name="stand-in"):
        self._folder = write_tree(folder / f"{name}-briefs", {})
        self._script = folder / name
        self._script.write_text(
            f"#!{sys.executable}\nimport json, os, sys, time\n"
            f"brief, folder = sys.stdin.buffer.read(), {str(self._folder)!r}\n"
            "number = len(os.listdir(folder)) + 1\n"
            "with open(f'{folder}/{number}', 'wb') as file: file.write(brief)\n"
            f"{code}\n",
            encoding="utf-8",
        )
        self.command = f'"{sys.executable}" "{self._script}"'

    @property
    def briefs(self):
        return [file.read_text(encoding="utf-8") for file in sorted(self._folder.iterdir())]

    def configure(self):
        write_tree(config_folder(), {"config.toml": f"advisor = {json.dumps(self.command)}\n"})
        return self

    def install(self, monkeypatch):
        put_on_path(self._script, monkeypatch)
        return self


def answering(folder, *findings):
    return StandIn(folder, f"print({answer(*findings)!r})")
