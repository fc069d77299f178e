"""The options that several commands share."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import wraps
from typing import Any

import click
from msgspec.structs import fields

from memclean.layouts.catalogue import LAYOUTS, OPTIONS
from memclean.model.finding import Severity
from memclean.model.settings import Option
from memclean.workflow.request import Request

Command = Callable[..., int]

# Only for completion: a bad path is `blocked` and not a wrong call, so click must not check it.
ANY_PATH = click.Path(readable=False)


def _moment(text: str) -> datetime:
    with suppress(ValueError):
        if 1970 <= (moment := datetime.fromisoformat(text)).year < 9000:
            return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    raise ValueError("give a time such as 2026-03-01T09:00:00Z, in 1970 or later")


def _of_layout(option: Option[object]) -> Callable[[Command], Command]:
    if option.parse is None:
        return click.option(f"--{option.name}", is_flag=True, help=option.help)
    return click.option(
        f"--{option.name}", type=option.parse, metavar=option.example, help=option.help
    )


_WHICH_STORE = (
    click.argument("path", required=False, type=ANY_PATH),
    click.option("--layout", type=click.Choice(sorted(LAYOUTS)), help="Instead of recognising it."),
    click.option("--project", type=ANY_PATH, metavar="DIR", help="The project of the store."),
    click.option("--adopt-from", type=ANY_PATH, metavar="DIR", help="Offer another store's notes."),
)
_HOW_TO_AUDIT = (
    click.option("--sessions", metavar="GLOB", help="Transcripts to read [SESSION_HISTORY_GLOB]."),
    click.option("--no-sessions", is_flag=True, help="Go without transcripts."),
    click.option("--config", type=ANY_PATH, metavar="FILE", help="Instead of .memclean.toml."),
    click.option(
        "--fail-on",
        type=click.Choice(["critical", "warning"]),
        callback=lambda _context, _option, word: word and Severity(word),
        help="The least severity that exits with 1.",
    ),
    click.option("--now", type=_moment, metavar="ISO-TIME", help="Instead of the clock."),
    *map(_of_layout, OPTIONS),
)


def with_request(command: Command) -> Command:
    """Add PATH and the review's options, and hand them to the command as one `Request`."""
    return _taking(command, *_WHICH_STORE, *_HOW_TO_AUDIT)


def with_any_store(command: Command) -> Command:
    """Add the options of `with_request` that make sense for many stores."""
    return _taking(command, *_HOW_TO_AUDIT)


def _taking(command: Command, *parameters: Callable[[Command], Command]) -> Command:
    @wraps(command)
    def with_one_argument(**values: Any) -> int:
        given = [field.name for field in fields(Request) if field.name in values]
        options = {option.name: values.pop(option.name.replace("-", "_")) for option in OPTIONS}
        request = Request(
            options={name: value for name, value in options.items() if value},
            **{name: values.pop(name) for name in given},
        )
        if request.sessions is not None and request.no_sessions:
            raise click.UsageError("--sessions and --no-sessions exclude each other.")
        return command(request, **values)

    decorated: Command = with_one_argument
    for parameter in reversed(parameters):
        decorated = parameter(decorated)
    return decorated


def format_option(*more: str) -> Callable[[Command], Command]:
    choices = click.Choice(["text", "json", *more])
    return click.option("--format", "form", type=choices, default="text", help="Default: text.")


export_option = click.option(
    "--export", type=ANY_PATH, metavar="FILE", help="Write the review as Markdown at the end."
)
yes_option = click.option("--yes", is_flag=True, help="Confirm the preview without asking.")
