import asyncio
from functools import wraps

from memclean.workflow.request import Request
from scripts.driver import running_app
from tests.stores import NOW, indexed, note

ORPHANS = {
    **indexed({"tides.md": note("Tides", "Spring tides close the slipway.")}),
    "fares.md": note("Fares", "Children under five travel free."),
    "pets.md": note("Pets", "Dogs need a place in the lounge."),
}


def story(test):
    """Lets a test be a coroutine."""

    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def request_for(store, **options):
    return Request(store and str(store), **{"now": NOW, "no_sessions": True, **options})


def opening(store, size=(120, 34), saved=None, **options):
    """`async with opening(store) as person`."""
    return running_app(request_for(store, **options), size, saved)
