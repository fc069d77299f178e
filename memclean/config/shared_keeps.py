"""Write decisions into the team's config file, keeping its comments and its layout."""

from collections.abc import Collection, Sequence
from pathlib import Path

from memclean.config.config_file import VERSION
from memclean.config.keeps import keep_values
from memclean.config.reading import read_input
from memclean.model.errors import Refused
from memclean.model.settings import Keep
from memclean.system.atomic import write_private
from memclean.text.encoding import Decoded


def update_shared(file: Path, add: Sequence[Keep] = (), drop: Collection[str] = ()) -> None:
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
