"""The commands that can give a second opinion: presets for two agents, and any other."""

import json
import os
import shlex
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from memclean.model.errors import Blocked
from memclean.system.native import command_words, find_program


class Printed(NamedTuple):
    """What a command's output says."""

    answer: str
    error: str | None = None


class Advisor(Struct, frozen=True):
    name: str
    arguments: tuple[str, ...]
    """The whole command line. It reads the brief from standard input."""
    unwrap: Callable[[str], Printed] = Printed
    variables: Mapping[str, str] = field(default_factory=dict)
    """A preset's are added to the person's environment, in which the login may be."""
    login: str = "Log in to it"
    caveat: str = ""
    """What else a person should know before agreeing."""

    def __repr__(self) -> str:
        """Show only the name, since the environment may hold a key."""
        return f"<Advisor {self.name}>"

    @property
    def command_line(self) -> str:
        return shlex.join(self.arguments)


def _from_claude(output: str) -> Printed:
    """One object, or with a `verbose` setting a list that ends in it."""
    results = [event for event in _events(output) if event.get("type") == "result"]
    if not results:
        return Printed("", output)
    text = str(results[-1].get("result") or results[-1].get("errors") or "")
    return Printed("", text) if results[-1].get("is_error") else Printed(text)


def _from_codex(output: str) -> Printed:
    """One event a line. An `error` event may only announce a retry, so the turn's end decides."""
    printed = Printed("", output)
    for event in _events(output):
        match event:
            case {"type": "item.completed", "item": {"type": "agent_message", "text": str(text)}}:
                printed = Printed(text)
            case {"type": "turn.failed", "error": {"message": str(message)}}:
                printed = Printed("", message)
    return printed


def _events(output: str) -> Iterator[dict[str, Any]]:
    for line in output.split("\n"):
        with suppress(ValueError, RecursionError):
            value = json.loads(line)
            values = value if isinstance(value, list) else [value]
            yield from (event for event in values if isinstance(event, dict))


_CLAUDE = Advisor(
    "claude",
    (
        *("claude", "-p", "--safe-mode", "--tools", "", "--disallowedTools", "mcp__*"),
        *("--disable-slash-commands", "--no-session-persistence", "--output-format", "json"),
        *("--settings", '{"disableAllHooks":true,"verbose":false}'),
        *("--system-prompt", "You review a memory store, as the brief says, and answer in JSON."),
    ),
    _from_claude,
    {
        # Otherwise an @path in a note would send that file along.
        "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",
        "CLAUDE_CODE_DISABLE_TERMINAL_TITLE": "1",
    },
    "Run `claude` and log in",
)
_CODEX_FEATURES = (
    *("shell_tool", "unified_exec", "view_image", "apps", "plugins", "hooks", "memories"),
    *("multi_agent", "multi_agent_v2", "code_mode", "image_generation", "goals", "tool_suggest"),
    *("shell_snapshot", "sleep_tool", "browser_use", "computer_use", "code_mode_host"),
    *("code_mode_only", "unbounded_connection_retries"),
)
_CODEX_SETTINGS = (
    *("web_search=disabled", "project_doc_max_bytes=0", "skills.include_instructions=false"),
    *("tools.update_plan.enabled=false", "tools.experimental_request_user_input.enabled=false"),
    *("agents.enabled=false", "model_reasoning_effort=medium"),
    "features={" + ",".join(f"{name}=false" for name in _CODEX_FEATURES) + "}",
)
_CODEX = Advisor(
    "codex",
    (
        *("codex", "exec", "--ephemeral", "--ignore-user-config", "--ignore-rules"),
        *("--skip-git-repo-check", "--sandbox", "read-only", "--json"),
        *(part for setting in _CODEX_SETTINGS for part in ("-c", setting)),
        "-",
    ),
    _from_codex,
    # It leaves Codex no machine to run a tool on.
    {"CODEX_EXEC_SERVER_URL": "none"},
    "Run `codex login`",
    "Codex also sends your global AGENTS.md, unmasked, as it does in every conversation.",
)
PRESETS = {preset.name: preset for preset in (_CLAUDE, _CODEX)}


def installed_advisors() -> list[str]:
    """The presets whose program is on PATH. None is started."""
    return [name for name in PRESETS if find_program(name)]


def advisor_named(command: str, environment: Mapping[str, str] = os.environ) -> Advisor:
    """A preset's name, or a command line, which is split as a shell would but never run by one."""
    try:
        words = [command] if command in PRESETS else command_words(command)
    except ValueError as error:
        raise Blocked(f"The advisor `{command}` is no command: {error}.") from None
    if not words:
        raise Blocked("The advisor is empty. Name claude, codex or a command.")
    preset = PRESETS.get(command)
    program, *rest = preset.arguments if preset else map(_anchored, words)
    if (found := find_program(program)) is None:
        raise Blocked(f"The advisor {program} is not installed, or is not a program on PATH.")
    arguments = (os.path.abspath(found), *rest)
    advisor = preset or Advisor(os.path.basename(program), arguments)
    return replace(advisor, arguments=arguments, variables={**environment, **advisor.variables})


def _anchored(word: str) -> str:
    """The command starts in an empty folder, where a relative path would lead nowhere."""
    is_path = word.replace(os.sep, "/").startswith(("./", "../", "~/"))
    return os.path.abspath(os.path.expanduser(word)) if is_path else word
