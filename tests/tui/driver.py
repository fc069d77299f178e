import asyncio
from functools import wraps

from memclean.review.request import Request
from scripts.driver import sitting
from tests.stores import NOW


def story(test):
    """Lets a test be a coroutine."""

    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def opening(store, size=(140, 44), saved=None, **options):
    """`async with opening(store) as person`."""
    options = {"now": NOW, "no_sessions": True, **options}
    return sitting(Request(store and str(store), **options), size, saved)
