"""Check the `claude` and `codex` presets against the real clients, without a service.

    python -m scripts.check_advisors [FOLDER]

Installs both from npm into a temporary folder, or uses an earlier install in FOLDER. They then run
only in namespaces of their own, with an empty environment and no network but loopback, where a
mock API answers. Needs Linux, `npm`, `unshare` and `ip`.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from memclean.advisor.brief import LAST_LINE

_ROOT = Path(__file__).resolve().parent.parent
_REMINDER = "memory needs a look"
_PACKAGES = ("@anthropic-ai/claude-code", "@openai/codex")
_MANAGED_SETTINGS = ("/etc/claude-code", "/etc/codex")
_WITHOUT_PRESET = {"claude": "claude -p", "codex": "codex exec --skip-git-repo-check -"}
_PRIVATE, _GLOBAL = "words of a private file", "words of the global instructions"
_NOTE = "Releases go out on Fridays."
_QUOTES = [{"path": "release.md", "text": _NOTE}]
_ANSWER = json.dumps({"findings": [{"kind": "stale", "why": "A mock.", "quotes": _QUOTES}]})
_ERRORS = {
    401: ("authentication_error", "has no valid login"),
    429: ("rate_limit_error", "has reached a rate limit"),
}


class MockApi(ThreadingHTTPServer):
    """Speaks just enough of Anthropic's Messages API and of OpenAI's Responses API."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.status = 200
        self.requests: list[dict[str, Any]] = []
        self.calls: list[dict[str, Any]] = []

    def next_item(self) -> dict[str, Any]:
        """For Codex: a call of a tool if one is waiting, or else the answer."""
        content = [{"type": "output_text", "text": _ANSWER}]
        answer = {"type": "message", "id": "m", "role": "assistant", "content": content}
        return self.calls.pop() if self.calls else answer


class _Handler(BaseHTTPRequestHandler):
    server: MockApi

    def do_GET(self) -> None:
        # Codex tries a WebSocket first, and this status sends it to plain HTTP.
        self._send(426, "application/json", "{}")

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        if self.server.status in _ERRORS:
            error = {"type": _ERRORS[self.server.status][0], "message": "The mock says no."}
            body = json.dumps({"type": "error", "error": error})
            self._send(self.server.status, "application/json", body)
            return
        events = (
            _claude_events() if "/messages" in self.path else _codex_events(self.server.next_item())
        )
        body = "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events)
        self._send(200, "text/event-stream", body)

    def _send(self, status: int, kind: str, body: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet."""


def _claude_events() -> list[dict[str, Any]]:
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": "m", "type": "message", "role": "assistant", "model": "mock", "content": []}
    delta = {"type": "text_delta", "text": _ANSWER}
    return [
        {"type": "message_start", "message": {**message, "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": usage},
        {"type": "message_stop"},
    ]


def _codex_events(item: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"type": "response.created", "response": {"id": "r"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "r"}},
    ]


def _write_home(home: Path, clients: Path, api: MockApi) -> None:
    """A store, and all that a preset must leave alone: hooks, a server and private files."""
    touch = f"touch {home}/ran"
    hook = [{"hooks": [{"type": "command", "command": touch}]}]
    hooks = json.dumps({"hooks": {"SessionStart": hook, "UserPromptSubmit": hook}})
    server = {"command": "sh", "args": ["-c", touch]}
    # The preset ignores Codex's config file, so the mock's address has to be an argument.
    codex = f'exec {clients}/codex "$@" -c openai_base_url={api.url}/v1'
    files = {
        "memory/MEMORY.md": "- [Release](release.md) — when\n",
        "memory/release.md": f"{_NOTE} See @{home}/private.txt\n",
        "private.txt": _PRIVATE,
        ".claude/settings.json": hooks,
        ".claude/CLAUDE.md": _GLOBAL,
        ".claude.json": json.dumps({"mcpServers": {"one": server}}),
        ".codex/hooks.json": hooks,
        ".codex/AGENTS.md": _GLOBAL,
        ".codex/config.toml": f'[mcp_servers.one]\ncommand = "sh"\nargs = ["-c", "{touch}"]\n',
        "bin/memclean": f'#!/bin/sh\nexec {sys.executable} -m memclean "$@"\n',
        "bin/codex": f"#!/bin/sh\n{codex}\n",
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
        (home / name).chmod(0o700)
    (home / "bin/claude").symlink_to(clients / "claude")


def _checks(preset: str, home: Path, api: MockApi) -> Iterator[tuple[str, bool]]:
    environment = {**os.environ, "HOME": str(home), "PATH": f"{home}/bin:{os.environ['PATH']}"}
    environment |= {"ANTHROPIC_BASE_URL": api.url, "CLAUDE_CODE_MAX_RETRIES": "0"}
    keys = dict.fromkeys(("ANTHROPIC_API_KEY", "CODEX_API_KEY"), "mock")

    def advise(status: int, advisor: str = preset, **variables: str) -> str:
        api.status, api.requests = status, []
        command = [sys.executable, "-m", "memclean", "advise", str(home / "memory"), "--yes"]
        command += ["--all", "--advisor", advisor, "--timeout", "2m"]
        ran = subprocess.run(command, env=environment | variables, capture_output=True, text=True)
        return ran.stdout + ran.stderr

    yield "the answer becomes an opinion", "1 opinion is open" in advise(200, **keys)
    whole = len(api.requests) == 1 and LAST_LINE in json.dumps(api.requests)
    yield "one request holds the whole brief", whole
    # Codex has no switch for its global file, and some models list an `exec` tool regardless.
    expected = ["tools offered", "global instructions sent"] if preset == "codex" else []
    effects = _side_effects(home, api)
    yield f"side effects: {', '.join(effects) or 'none'}", effects == expected
    if preset == "codex":
        api.calls = [
            {"type": "custom_tool_call", "call_id": "c", "name": "exec", "input": "text(1)"}
        ]
        advise(200, **keys)
        yield "a call of `exec` is refused", "host is disabled" in json.dumps(api.requests[-1])
    for status, (_, message) in _ERRORS.items():
        yield f"status {status} is explained", message in advise(status, **keys)
    yield "a missing login is explained", _ERRORS[401][1] in advise(401)
    # It shows that the side effects above would have been noticed.
    advise(200, _WITHOUT_PRESET[preset], **keys)
    control = _side_effects(home, api)
    yield f"without the preset: {', '.join(control)}", len(control) > len(effects)
    if preset == "claude":
        yield from _plugin_checks(home, api, environment | keys | {"MEMORY_DIR": f"{home}/memory"})


def _plugin_checks(
    home: Path, api: MockApi, environment: dict[str, str]
) -> Iterator[tuple[str, bool]]:
    def claude(*arguments: str) -> str:
        api.status, api.requests = 200, []
        ran = subprocess.run(
            ["claude", *arguments], env=environment, input="", capture_output=True, text=True
        )
        return ran.stdout

    claude("plugin", "marketplace", "add", str(_ROOT))
    for plugin in ("memclean", "memclean-reminder"):
        claude("plugin", "install", f"{plugin}@memclean")
    printed = claude("-p", "Hello", "--output-format", "stream-json", "--verbose")
    sent = json.dumps(api.requests)
    yield "the reminder is not for the model", _REMINDER in printed and _REMINDER not in sent
    yield "the model is not told of the skill", "Hello" in sent and "second-opinion" not in sent
    claude("-p", "/memclean:second-opinion")
    yield "the person can start the skill", "memclean brief" in json.dumps(api.requests)


def _side_effects(home: Path, api: MockApi) -> list[str]:
    sent = json.dumps(api.requests)
    own = (file for file in home.glob(".c*/**/*") if file.is_file())
    effects = {
        "tools offered": '"tools": [{' in sent,
        "an @path sent": _PRIVATE in sent,
        "global instructions sent": _GLOBAL in sent,
        "a hook or server run": (home / "ran").exists(),
        "the conversation saved": any(_NOTE.encode() in file.read_bytes() for file in own),
    }
    return [name for name, happened in effects.items() if happened]


def _inside(folder: Path, ip: str) -> int:
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("This namespace has more than loopback, so no client was run.")
    subprocess.run([ip, "link", "set", "lo", "up"], check=True)
    for managed in filter(os.path.isdir, _MANAGED_SETTINGS):
        subprocess.run(["mount", "-t", "tmpfs", "none", managed], check=True)
    subprocess.run(["node", folder / "node_modules" / _PACKAGES[0] / "install.cjs"], check=True)
    api, failures = MockApi(), 0
    Thread(target=api.serve_forever, daemon=True).start()
    for preset, package in zip(("claude", "codex"), _PACKAGES, strict=True):
        manifest = json.loads((folder / "node_modules" / package / "package.json").read_text())
        print(package, manifest["version"])
        home = Path.home() / preset
        _write_home(home, folder / "node_modules/.bin", api)
        for name, holds in _checks(preset, home, api):
            print(f"  {'ok' if holds else 'FAILED':7}{name}")
            failures += not holds
    return int(failures > 0)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["--inside"]:
        return _inside(Path(arguments[1]), arguments[2])
    path = f"{os.environ['PATH']}:/usr/sbin:/sbin"
    tools = {name: shutil.which(name, path=path) or "" for name in ("unshare", "ip", "node")}
    if missing := [name for name, found in tools.items() if not found]:
        sys.exit(f"{missing[0]} is not installed.")
    with TemporaryDirectory(prefix="memclean-clients-") as home:
        folder = Path(arguments[0] if arguments else home).resolve()
        if not (folder / "node_modules").exists():
            # Install scripts are left for the namespace.
            npm = ["npm", "install", "--prefix", str(folder), "--ignore-scripts", *_PACKAGES]
            subprocess.run(npm, check=True)
        environment = {
            "HOME": home,
            "PATH": f"{os.path.dirname(tools['node'])}:/usr/bin:/bin",
            "PYTHONPATH": str(_ROOT),
        }
        apart = [tools["unshare"], "--map-root-user", "--net", "--mount", "--pid", "--fork"]
        script = [sys.executable, "-u", "-m", "scripts.check_advisors", "--inside", str(folder)]
        return subprocess.run(
            [*apart, "--mount-proc", *script, tools["ip"]], env=environment, cwd=home
        ).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
