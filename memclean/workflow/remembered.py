"""Settings and decisions that outlast a review."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from memclean.config.config_file import configured, update_shared
from memclean.config.decisions_file import Decisions, read_decisions, write_decisions
from memclean.history.history import History
from memclean.model.errors import Refused
from memclean.model.settings import Keep, Settings
from memclean.rules.files.credential import CREDENTIAL


class Remembered(Struct, frozen=True):
    """Reads and writes the settings and decisions of one store."""

    history: History
    team_file: Path | None
    can_share: bool
    """False for a config file inside the store, where only previewed groups may write."""
    may_silence_secrets: bool
    """False for a project's file and a store outside it: the file may have come with a clone."""

    def settings(self) -> Settings:
        settings = configured(self.team_file, self.may_silence_secrets)
        own = read_decisions(self.history.folder)
        return replace(
            settings,
            keeps={**settings.keeps, **own.keeps},
            pins=settings.pins | own.pins,
            topics=own.topics,
        )

    def keep(self, keeps: Sequence[Keep], share: bool = False) -> None:
        if share:
            file = self._shared_file()
            if not self.may_silence_secrets and any(keep.rule == CREDENTIAL.name for keep in keeps):
                raise Refused(
                    f"{file} cannot silence a secret in a store outside its project; "
                    "mark it as wrong without sharing"
                )
            update_shared(file, add=keeps)
        with self._own() as own:
            for keep in keeps:
                own.keeps.pop(keep.id, None)
            own.keeps.update({} if share else {keep.id: keep for keep in keeps})

    def forget(self, ids: Collection[str]) -> None:
        if set(ids) & set(configured(self.team_file).keeps):
            update_shared(self._shared_file(), drop=ids)
        with self._own() as own:
            own.keeps = {id: keep for id, keep in own.keeps.items() if id not in ids}

    def toggle_pin(self, path: str) -> None:
        if path in configured(self.team_file).pins:
            raise Refused(f"{path} is pinned in a config file; unpin it there")
        with self._own() as own:
            own.pins ^= {path}

    def skipped(self) -> list[str]:
        return read_decisions(self.history.folder).skipped

    def skip(self, path: str) -> None:
        with self._own() as own:
            own.skipped = [*(other for other in own.skipped if other != path), path]

    def set_topics(self, topics: dict[str, str], keeps: Sequence[Keep]) -> None:
        """Remember which notes were in which topic, so that the list does not refill."""
        with self._own() as own:
            own.topics = topics
            own.keeps.update({keep.id: keep for keep in keeps})

    def _shared_file(self) -> Path:
        if self.team_file is None or not self.can_share:
            raise Refused(
                "sharing needs a config file outside the store: use --project or --config"
            )
        return self.team_file

    @contextmanager
    def _own(self) -> Iterator[Decisions]:
        # Read anew each time: another memclean may have decided something meanwhile.
        decisions = read_decisions(self.history.folder)
        yield decisions
        self.history.prepare()
        write_decisions(self.history.folder, decisions)


def carry_over(history: History, former: History) -> None:
    """Bring a former path's snapshots, groups and decisions here. A newer decision wins."""
    history.prepare()
    old, new = read_decisions(former.folder), read_decisions(history.folder)
    skipped = list(dict.fromkeys([*old.skipped, *new.skipped]))
    write_decisions(history.folder, Decisions(old.keeps | new.keeps, old.pins | new.pins, skipped))
    history.absorb(former)
