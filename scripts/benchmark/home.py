"""A made-up home folder with one project and its store, where every tool looks for it."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from msgspec import Struct

from memclean.demo.sandbox import living_in
from memclean.sources.slug import slug_of
from scripts.benchmark.stores import write_files

CANARY = "zz_canary"
"""The last note, with a fault for every tool. A tool that names it has read the whole store."""

_CANARY_TEXT = (
    f"---\nname: {CANARY}\ntype: project\n---\n\n"
    f"Yesterday it moved to `src/{CANARY}/gone.py`; see [the plan]({CANARY}_plan.md).\n"
)


class Site(Struct, frozen=True):
    home: Path

    @property
    def project(self) -> Path:
        return self.home / "project"

    @property
    def store(self) -> Path:
        return self.home / ".claude" / "projects" / slug_of(self.project) / "memory"


@contextmanager
def empty_home() -> Iterator[Path]:
    # ctxlint finds no store below a name with an underscore, as `mkdtemp` may make one.
    folder = Path(tempfile.gettempdir(), f"benchmark{uuid4().hex}")
    folder.mkdir(mode=0o700)
    try:
        with living_in(folder) as home:
            yield home
    finally:
        shutil.rmtree(folder)


@contextmanager
def site_with(files: dict[str, str]) -> Iterator[Site]:
    with empty_home() as home:
        site = Site(home)
        site.project.mkdir()
        folder = Path(max(files)).parent
        write_files(site.store, {**files, str(folder / f"{CANARY}.md"): _CANARY_TEXT})
        yield site
