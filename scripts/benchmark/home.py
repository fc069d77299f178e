"""A made-up home folder with one project and its store, where every tool looks for it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from memclean.demo.sandbox import living_in
from memclean.sources.slug import slug_of
from scripts.benchmark.stores import write_files

CANARY = "zz_canary"
"""The last note, with a fault for every tool. A tool that names it has read the whole store."""

_CANARY_TEXT = (
    f"---\nname: {CANARY}\ntype: project\n---\n\n"
    f"Yesterday it moved to `src/{CANARY}/gone.py`; see [the plan]({CANARY}_plan.md).\n"
)


@dataclass(frozen=True)
class Site:
    home: Path

    @property
    def project(self) -> Path:
        return self.home / "project"

    @property
    def store(self) -> Path:
        return self.home / ".claude" / "projects" / slug_of(self.project) / "memory"


@contextmanager
def empty_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name, living_in(Path(name)) as home:
        yield home


@contextmanager
def site_with(files: dict[str, str]) -> Iterator[Site]:
    with empty_home() as home:
        site = Site(home)
        site.project.mkdir()
        folder = Path(max(files)).parent
        write_files(site.store, {**files, str(folder / f"{CANARY}.md"): _CANARY_TEXT})
        yield site
