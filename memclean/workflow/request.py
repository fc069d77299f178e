"""What a person asks for when a review starts."""

import os
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from memclean.history.history import History
from memclean.layouts.layout import Layout
from memclean.model.finding import Finding, Severity
from memclean.model.machine import Location
from memclean.model.settings import Settings
from memclean.sources.discovery.locate import locate


class Request(Struct, frozen=True):
    """The options that a review starts with."""

    path: str | None = None
    project: str | None = None
    layout: str | None = None
    sessions: str | None = None
    no_sessions: bool = False
    now: datetime | None = None
    config: str | None = None
    adopt_from: str | None = None
    fail_on: Severity | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    """By name, the values given for the options that layouts declare."""
    baseline: Mapping[str, Severity] | None = None
    """By id, the findings of a saved report. They do not count towards the outcome."""

    def is_in_baseline(self, finding: Finding) -> bool:
        """Whether the baseline has the finding. One that has grown more severe is new."""
        then = (self.baseline or {}).get(finding.id)
        return then is not None and then.rank <= finding.severity.rank

    def locate(self) -> tuple[Location, Layout]:
        return locate(self.path, self.project, self.layout, _has_history)

    def root(self) -> Path:
        """The store's path, even if only its history is left."""
        root = Path(os.path.realpath(os.path.expanduser(self.path))) if self.path else None
        return root if root and _has_history(root) else self.locate()[0].root

    def clock(self) -> datetime:
        return self.now or datetime.now().astimezone()

    def overriding(self, settings: Settings) -> Settings:
        return replace(settings, fail_on=self.fail_on or settings.fail_on, options=self.options)


def _has_history(root: Path) -> bool:
    return os.path.isdir(History(root).folder)
