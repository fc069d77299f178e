"""A home folder with a damaged store of every kind that an agent keeps."""

import json
from pathlib import Path
from typing import NamedTuple

import platformdirs

from memclean.sources.slug import slug_of
from tests.agents.folders import FACT
from tests.stores import indexed, note, write_tree

_RULE = "Always order glaze from the harbour supplier on Mondays, never at the weekend."
_COPILOT = "copilot-chat/memory-tool/memories"
_TWINS = {"tests.md": FACT, "testing.md": FACT, "tests.md.bak": FACT}
_ENTRIES = {"MEMORY.md": f"{_RULE}\n§\nLikes tea.\n§\n{_RULE}", "USER.md": "Runs a pottery."}
_CLAW = {
    "SOUL.md": "Be kind.\n",
    "MEMORY.md": f"- {_RULE}\n- Likes tea.\n- {_RULE}\n",
    "memory/2026-03-01-glaze.md": f"- {_RULE}\n",
    **{f"memory/{name}": text for name, text in _TWINS.items()},
}
_QWEN = {
    **indexed({"pinned/tests.md": note("tests", FACT), "user/testing.md": note("testing", FACT)}),
    "user/tea.md": "---\nname: tea\ndescription: Drinks\nmetadata:\n  type: user\n---\nTea.\n",
}
_LETTA = {
    "system/persona.md": "---\ndescription: Me\n---\nKind. See [[reference/glaze_orders.md]].\n",
    "system/human.md": f"---\ndescription: The person\n---\n{FACT}",
    "reference/tests.md": f"---\ndescription: Tests\n---\n{FACT}",
    "reference/glaze-orders.md": f"{_RULE}\n",
}
_CODEX = {
    "memory_summary.md": "".join(f"- Shelf {at} holds item {at * 7}.\n" for at in range(500)),
    "MEMORY.md": FACT,
    "raw_memories.md": FACT,
}
_SERENA = {**_TWINS, "glaze/orders.md": f"{_RULE}\n", "core.md": "`mem:testing` (mem:orders)\n"}


class Kept(NamedTuple):
    by: str
    root: Path
    project: Path | None
    files: dict[str, str]


def damaged_stores(home):
    """Each project is on record with one agent only, so each agent's records are put to use."""
    app, wheel, shop, site = (home / "code" / name for name in ("app", "wheel", "my shop", "site"))
    code = platformdirs.user_config_path(roaming=True) / "Code/User"
    gemini = home / ".gemini/tmp/wheel/memory"
    pointers = "".join(f"- `{gemini / name}` — a hook\n" for name in ("tests.md", "gone.md"))
    claude = {**indexed({"a.md": note("a", FACT)}), "b.md": note("b", _RULE)}
    stores = [
        Kept("Claude Code", home / ".claude/projects" / slug_of(app) / "memory", app, claude),
        Kept("Qwen Code", home / ".qwen/projects" / slug_of(app) / "memory", app, _QWEN),
        Kept("Qwen Code", app / ".qwen/team-memory", app, _QWEN),
        Kept("Qwen Code", home / ".qwen/memories", None, _QWEN),
        Kept("Gemini CLI", gemini, wheel, {"MEMORY.md": pointers, **_TWINS}),
        Kept("Gemini CLI", home / ".gemini", None, {"GEMINI.md": f"- {_RULE}\n- {_RULE}\n"}),
        Kept("Codex", home / ".codex/memories", None, _CODEX),
        Kept("OpenClaw", home / ".openclaw/workspace", None, _CLAW),
        Kept("OpenClaw", home / "claws/w", None, _CLAW),
        Kept("OpenClaw", home / ".openclaw-lab/workspace", None, _CLAW),
        Kept("Hermes", home / ".hermes/memories", None, _ENTRIES),
        Kept("Hermes", home / ".hermes/profiles/coder/memories", None, _ENTRIES),
        Kept("Hermes", home / "AppData/Local/hermes/memories", None, _ENTRIES),
        Kept("Serena", site / ".serena/memories", site, _SERENA),
        Kept("Serena", home / ".serena/memories/global", None, _TWINS),
        Kept("Cline", shop / "memory-bank", shop, {"techContext.md": FACT, **_TWINS}),
        Kept("Letta", home / ".letta/agents/agent-1/memory", None, _LETTA),
        Kept("Letta", home / ".letta/lc-local-backend/memfs/agent-2/memory", None, _LETTA),
        Kept("VS Code Copilot", code / f"globalStorage/github.{_COPILOT}", None, _TWINS),
        Kept("VS Code Copilot", code / f"workspaceStorage/1f/GitHub.{_COPILOT}/repo", shop, _TWINS),
    ]
    for store in stores:
        write_tree(store.root, store.files)
    for project in (app, wheel, shop, site):
        write_tree(project, {".git/HEAD": "ref: refs/heads/main\n", "src/main.py": ""})
    records = {
        ".gemini/projects.json": json.dumps({"projects": {str(wheel): "wheel"}}),
        ".openclaw/openclaw.json": "{agents: {entries: {main: {}, w: {workspace: '~/claws/w'}}}}",
        ".serena/serena_config.yml": f"projects:\n- {site}\n",
    }
    write_tree(home, records)
    workspace = {
        "workspace.json": json.dumps({"folder": shop.as_uri()}),
        f"GitHub.{_COPILOT}/b25lLWNoYXQ=/plan.md": "One conversation's plan.\n",
    }
    write_tree(code / "workspaceStorage/1f", workspace)
    return stores
