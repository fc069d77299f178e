"""What advisors have said about a store, in `opinions.json`."""

from pathlib import Path

import msgspec
from msgspec.structs import asdict

from memclean.history import state_file
from memclean.history.state_folder import StateFolder
from memclean.model.opinion import Opinions
from memclean.system.atomic import remove_leftovers


def read_opinions(path: Path) -> Opinions:
    advice = "`memclean advise --forget` drops it."
    opinions = state_file.load(path, lambda content: msgspec.convert(content, Opinions), advice)
    return opinions or Opinions()


def write_opinions(path: Path, opinions: Opinions) -> None:
    state_file.save(path, asdict(opinions))


def erase_opinions(state: StateFolder) -> None:
    if state.path.exists():
        with state.held():
            remove_leftovers(state.opinions)
            state.opinions.unlink(missing_ok=True)
