"""`.memclean.toml`, which a team commits, and the user's own `config.toml`."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from memclean.advisor.findings import OPINION_RULES
from memclean.config.decisions_file import keep_from, keep_values
from memclean.config.table import Table, read_input, read_toml
from memclean.layouts.catalogue import LAYOUTS
from memclean.model.errors import Refused
from memclean.model.finding import Severity
from memclean.model.machine import Location
from memclean.model.settings import Keep, Settings
from memclean.rules.files.credential import CREDENTIAL
from memclean.system.atomic import write_private
from memclean.system.folders import config_folder
from memclean.text.encoding import STRAY_BYTES, Decoded, stray_bytes_in

VERSION = 1
NAME = ".memclean.toml"


def team_file(location: Location) -> Path | None:
    """The config file nearest to the store, or else where a new one would go."""
    root, project = location.root, location.project
    between = [folder for folder in root.parents if project and folder.is_relative_to(project)]
    places = [folder / NAME for folder in (root, *between, *([project] if project else []))]
    return next(filter(os.path.lexists, places), places[-1] if project else None)


def configured(team: Path | None, may_silence_secrets: bool = True) -> Settings:
    """The settings of the user's file, overridden by the team's."""
    own = _with_file(Settings(), config_folder() / "config.toml")
    if team is None:
        return own
    both = _with_file(own, team)
    both = both if may_silence_secrets else _with_own_say_on_secrets(both, own, team)
    if both.advisor == own.advisor:
        return both
    # The file may have come with a clone, and an advisor is a command that gets run.
    refusal = f"`advisor` in {team} is not used: only your own config.toml can name one."
    return replace(both, advisor=own.advisor, unheeded=f"{both.unheeded or ''} {refusal}".strip())


def _with_file(settings: Settings, file: Path) -> Settings:
    return _overridden(settings, read_toml(file)) if os.path.lexists(file) else settings


def _with_own_say_on_secrets(both: Settings, own: Settings, team: Path) -> Settings:
    """Take back what the team's file did to lower or keep a secret. `ignore` never hides one."""
    severities = dict(both.severities)
    if severities.get(CREDENTIAL.name) is not Severity.CRITICAL:
        severities.pop(CREDENTIAL.name, None)
    severities = {**own.severities, **severities}
    others = {id: keep for id, keep in both.keeps.items() if keep.rule != CREDENTIAL.name}
    heeded = replace(both, severities=severities, keeps={**own.keeps, **others})
    if heeded == both:
        return both
    return replace(
        heeded,
        unheeded=f"{team} cannot silence secrets in a store outside its project, so what it "
        f"says about `{CREDENTIAL.name}` is not used. Name it with --config to trust it.",
    )


def _overridden(settings: Settings, table: Table) -> Settings:
    table.check_version("version", VERSION)
    table.allow("version", "fail-on", "ignore", "pins", "limits", "severity", "keep", "advisor")
    limits = table.table("limits")
    limits.allow("index-lines", "index-size")
    return replace(
        settings,
        index_lines=limits.positive("index-lines") or settings.index_lines,
        index_size=limits.positive("index-size") or settings.index_size,
        fail_on=Severity(table.choice("fail-on", "critical", "warning") or settings.fail_on),
        ignore=(*settings.ignore, *_paths(table, "ignore")),
        pins=settings.pins.union(_paths(table, "pins")),
        severities={**settings.severities, **_severities(table.table("severity"))},
        keeps={**settings.keeps, **{k.id: k for k in map(keep_from, table.tables("keep"))}},
        advisor=table.get("advisor", str) or settings.advisor,
        config_files=(*settings.config_files, table.file),
    )


def _paths(table: Table, key: str) -> list[str]:
    """The paths under a key.

    Bytes that are not UTF-8 count as cp1252. If they are not, the path only matches nothing.
    """
    return [
        STRAY_BYTES.sub(lambda run: stray_bytes_in(run[0]).decode("cp1252", "replace"), path)
        for path in table.each(key, str)
    ]


def _severities(table: Table) -> dict[str, Severity | None]:
    if not table.values:
        return {}
    rules = [*OPINION_RULES, *(rule for listed in LAYOUTS.values() for rule in listed.layout.rules)]
    table.allow(*sorted({rule.name for rule in rules}))
    chosen = {rule: table.choice(rule, *Severity, "off") or "off" for rule in table.values}
    return {rule: None if word == "off" else Severity(word) for rule, word in chosen.items()}


def update_shared(file: Path, add: Sequence[Keep] = (), drop: Collection[str] = ()) -> None:
    """Add keeps to the team's config file or drop some, leaving its comments and layout."""
    import tomlkit

    if file.is_symlink():
        raise Refused(f"{file} is a symlink, and memclean writes through none")
    old = read_input(file) if file.exists() else Decoded(f"version = {VERSION}\n")
    try:
        document = tomlkit.parse(old.text)
        keeps = document.setdefault("keep", tomlkit.aot())
        replaced = {*drop, *(keep.id for keep in add)}
        for at in reversed([at for at, keep in enumerate(keeps) if keep.get("id") in replaced]):
            del keeps[at]
        for keep in add:
            keeps.append(keep_values(keep))
        if not keeps:
            del document["keep"]
        mode = file.stat().st_mode if file.exists() else 0o644
        write_private(file, old.respell(tomlkit.dumps(document)))
        file.chmod(mode)
    except (OSError, ValueError) as error:
        raise Refused(f"{file} cannot be updated: {error}") from None
