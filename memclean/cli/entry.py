"""The `memclean` command: its sub-commands, and the last word on any error."""

import gc
import io
import os
import sys
from difflib import get_close_matches
from importlib import import_module

import click
from click.shell_completion import CompletionItem

from memclean import __version__
from memclean.cli.output import complain
from memclean.model.errors import Blocked, Outcome, Refused
from memclean.text.shown import crash_message

_DEFAULT = "open"
_COMMANDS = (
    *(_DEFAULT, "demo", "audit", "fix", "apply", "keep", "undo"),
    *("history", "restore", "prune", "stores", "explain", "advise", "brief", "remind"),
)
_INTERRUPTED = 130


class _Commands(click.Group):
    """Loads a command's module on demand, and takes a bare `memclean [PATH]` for `open`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"memclean.cli.commands.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = bool(args) and args[0] in (*_COMMANDS, "--help", "-h", "--version")
        completing_command = ctx.resilient_parsing and not args
        if args and not named and not ctx.resilient_parsing:
            _refuse_mistyped_command(args[0])
        return super().parse_args(ctx, args if named or completing_command else [_DEFAULT, *args])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        items = super().shell_complete(ctx, incomplete)
        if incomplete.startswith("-") and (default := self.get_command(ctx, _DEFAULT)):
            return [
                *items,
                *default.shell_complete(click.Context(default, help_option_names=[]), incomplete),
            ]
        return items or [CompletionItem(incomplete, type="file")]


def _refuse_mistyped_command(word: str) -> None:
    close = get_close_matches(word, _COMMANDS, 1, cutoff=0.75) if word.isalpha() else []
    if close and not os.path.lexists(word):
        raise click.UsageError(f"{word} is neither a command nor a path. Did you mean {close[0]}?")


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="memclean %(version)s")
def memclean() -> None:
    """Audit and repair a coding agent's Markdown memory.

    `memclean [PATH]` opens a store in the terminal app. PATH is a store, its index, or a
    project; without it, MEMORY_DIR or the current project's store is used.

    Exit status: 0 complete, 1 critical findings remain, 2 wrong call, 3 blocked.
    """


def run(arguments: list[str] | None = None) -> int:
    """Run a command line, turn any error into a message, and return the exit status."""
    try:
        return int(
            memclean.main(arguments, "memclean", standalone_mode=False, windows_expand_args=False)
            or 0
        )
    except click.ClickException as error:
        complain(error.format_message())
        click.echo("Try `memclean --help`, or `memclean COMMAND --help`.", err=True)
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        complain("Interrupted. A group is never left half done; `memclean history` lists all.")
        return _INTERRUPTED
    except (Blocked, Refused) as error:
        complain(f"blocked: {error}")
    except Exception as error:
        complain(f"blocked: {crash_message(error)}")
    return Outcome.BLOCKED.exit_status


def main() -> None:
    """The console script."""
    # On Windows a pipe would get a legacy code page, in which most text cannot be written.
    is_legacy = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
    # Nearly all that an audit builds stays in use to the end, so collecting often finds nothing.
    gc.set_threshold(1_000_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if is_legacy else None, errors="backslashreplace")
    status = run()
    # Python would search it all for garbage once more on its way out.
    gc.freeze()
    sys.exit(status)
