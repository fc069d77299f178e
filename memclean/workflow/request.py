"""What a person asks for when a review starts."""

import os
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from memclean.history.history import History
from memclean.layouts.layout import Layout
from memclean.model.finding import Severity
from memclean.model.location import Location
from memclean.model.settings import Settings
from memclean.sources.discovery.locate import locate


class Request(Struct, frozen=True):
    path: str | None = None
    project: str | None = None
    layout: str | None = None
    sessions: str | None = None
    no_sessions: bool = False
    now: datetime | None = None
    config: str | None = None
    adopt_from: str | None = None
    fail_on: Severity | None = None
    older_than: int | None = None
    force: bool = False
    cli_versions: bool = False
    edit_project_scope: bool = False

    def locate(self) -> tuple[Location, Layout]:
        return locate(self.path, self.project, self.layout, _has_history)

    def root(self) -> Path:
        """For looking at a store's history, which outlives its folder."""
        root = Path(os.path.realpath(os.path.expanduser(self.path))) if self.path else None
        return root if root and _has_history(root) else self.locate()[0].root

    def clock(self) -> datetime:
        return self.now or datetime.now().astimezone()

    def overriding(self, settings: Settings) -> Settings:
        return replace(
            settings,
            fail_on=self.fail_on or settings.fail_on,
            older_than=self.older_than,
            force=self.force,
            cli_versions=self.cli_versions,
            edit_project_scope=self.edit_project_scope,
        )


def _has_history(root: Path) -> bool:
    return os.path.isdir(History(root).folder)
