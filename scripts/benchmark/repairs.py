"""What a person waits for after confirming a group."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar
from unittest.mock import patch

import click

from memclean.demo.bundle import unpack
from memclean.review.proposals import offered
from memclean.review.request import Request
from memclean.review.review import Review
from memclean.writer.writer import Writer
from scripts.benchmark.home import empty_home, site_with
from scripts.benchmark.stores import NOW, store_files
from scripts.benchmark.table import print_table

T = TypeVar("T")

_MECHANISMS = ("add-to-index", "remove-link", "merge", "archive")


def re_audit(sizes: Sequence[int]) -> None:
    header = ["Notes", "Cold audit", *(f"After `{mechanism}`" for mechanism in _MECHANISMS)]
    title = (
        "Re-audit after a group (all of a confirmation but the write; no start-up on either side)"
    )
    print_table(title, header, (list(_re_audits(size)) for size in sizes))


def _re_audits(size: int) -> Iterator[str]:
    yield f"{size:,}"
    with site_with(store_files(size)) as site:
        request = Request(str(site.store), no_sessions=True, now=NOW)
        review, cold = _timed(lambda: Review(request, may_write=True))
        yield f"{cold:.2f} s"
        review.take_snapshot()
        for mechanism in _MECHANISMS:
            whole, writing = _confirm(review, mechanism)
            yield f"{whole - writing:.3f} s ({(whole - writing) / cold:.0%})"


def state_recovery() -> None:
    rows = [["bad values", _recovery(is_empty=False)], ["empty file", _recovery(is_empty=True)]]
    print_table("State recovery (audit, snapshot, write, re-audit)", ["Damage", "Time"], rows)


def _recovery(is_empty: bool) -> str:
    with empty_home() as home:
        store = unpack("state", home, NOW)
        if is_empty:
            (store / "MEMORY.md").write_text("")
        start = time.perf_counter()
        review = Review(Request(str(store), now=NOW), may_write=True)
        review.take_snapshot()
        _confirm(review, review.audit.offers[0].mechanism)
        return f"{time.perf_counter() - start:.2f} s"


def _confirm(review: Review, mechanism: str) -> tuple[float, float]:
    """The seconds that a confirmation takes, and how many of them the writer does."""
    offer = next(offer for offer in review.audit.offers if offer.mechanism == mechanism)
    preview = review.preview(offered(offer))
    apply, writes = Writer.apply, []

    def timed_apply(*arguments: object) -> object:
        result, seconds = _timed(lambda: apply(*arguments))  # type: ignore[arg-type]
        writes.append(seconds)
        return result

    with patch.object(Writer, "apply", timed_apply):
        _, whole = _timed(lambda: review.confirm(preview))
    if not writes or set(preview.group.findings) & {f.id for f in review.audit.findings}:
        raise click.ClickException(f"“{preview.group.title}” did not resolve its findings.")
    return whole, sum(writes)


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start
