"""What a person waits for after confirming a group."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar
from unittest.mock import patch

import click

from memclean.audit.groups import offered_groups
from memclean.demo.bundle import unpack
from memclean.layouts.state.file_format import CLIS, STATE_FILE
from memclean.model.outcome import Outcome
from memclean.review.proposals import offered
from memclean.review.request import Request
from memclean.review.review import Review
from memclean.system.collector import collect_seldom, keep_for_good
from memclean.writer.writer import Writer
from scripts.benchmark.home import empty_home, site_with
from scripts.benchmark.stores import NOW, store_files, write_files
from scripts.benchmark.table import print_table
from scripts.benchmark.tools import MEMCLEAN_COMMAND, measured

T = TypeVar("T")

_MECHANISMS = ("add-to-index", "remove-link", "merge", "archive")
_SKILLS = 50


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
        collect_seldom()
        review, cold = _timed(lambda: Review(request, may_write=True))
        yield f"{cold:.2f} s"
        keep_for_good()
        review.take_snapshot()
        for mechanism in _MECHANISMS:
            whole, writing = _confirm(review, mechanism)
            yield f"{whole - writing:.3f} s ({(whole - writing) / cold:.0%})"


def state_recovery() -> None:
    rows = [["bad values", _recovery(is_empty=False)], ["empty file", _recovery(is_empty=True)]]
    title = f"State recovery with {_SKILLS} skills in each of {len(CLIS)} CLIs (`memclean apply`)"
    print_table(title, ["Damage", "Whole process"], rows)


def _recovery(is_empty: bool) -> str:
    with empty_home() as home:
        store = unpack("state", home, NOW)
        folders = [cli.skills_folders[0] for cli in CLIS.values()]
        skills = (f"{folder}/skill-{n}/SKILL.md" for folder in folders for n in range(_SKILLS))
        write_files(store, dict.fromkeys(skills, "---\nname: skill\n---\n"))
        if is_empty:
            (store / STATE_FILE).write_text("")
        request = Request(str(store), now=NOW)
        _, group = next(offered_groups(Review(request, may_write=False).audit))
        command = [*MEMCLEAN_COMMAND, "apply", str(store), f"--now={NOW}", "--confirm", group.id]
        run, said = measured(command, home)
        if Review(request, may_write=False).verdict.outcome is not Outcome.COMPLETE:
            raise click.ClickException(f"The state file was not recovered:\n{said}")
        return str(run)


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
